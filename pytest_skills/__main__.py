from pytest_skills.cli import main

raise SystemExit(main())
