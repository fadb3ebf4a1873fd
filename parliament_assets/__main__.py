from parliament_assets.cli import main

main()
