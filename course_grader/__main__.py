from course_grader.cli import main

main()
