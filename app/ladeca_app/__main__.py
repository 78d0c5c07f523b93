from ladeca_app.cli import main

main()
