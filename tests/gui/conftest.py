import pytest

from fleetdesk.campaign.campaign import Campaign
from fleetdesk.gui.main_window import MainWindow
from fleetdesk.gui.preferences import Preferences
from tests.gui.hands import show


@pytest.fixture
def open_window(qtbot, qapp, tmp_path):
    qapp.setStyle("Fusion")

    def opened(path):
        window = MainWindow(Campaign.open(path), Preferences(tmp_path / "preferences"))
        qtbot.addWidget(window)
        show(window)
        return window

    return opened


@pytest.fixture
def window(open_window, sample_path):
    return open_window(sample_path)


@pytest.fixture
def reopen(open_window):
    """Closes the window, and opens its file in a new one."""

    def reopened(window):
        window.close()
        return open_window(window.desk.campaign.path)

    return reopened
