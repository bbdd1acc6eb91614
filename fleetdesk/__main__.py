from fleetdesk.cli.main import main

main()
