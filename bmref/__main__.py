from bmref.cli.main import main

main()
