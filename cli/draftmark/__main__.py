from draftmark.main import main

main()
