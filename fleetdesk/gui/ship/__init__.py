"""The Ship panel."""
