from gitdiff_sections.cli.main import run

if __name__ == "__main__":
    run()
