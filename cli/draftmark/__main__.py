from draftmark.main import main

# A worker process imports this module too.
if __name__ == "__main__":
    main()
