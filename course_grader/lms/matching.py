"""Deciding whose files are whose. Where there is any doubt, the instructor is asked."""

from collections import defaultdict

from course_grader import CourseError
from course_grader.lms.downloads import Entry
from course_grader.lms.rosters import Person, Roster, plain_number
from course_grader.lms.tables import fold


def match(
    entries: list[Entry], roster: Roster, told: list[str], problems: list[str]
) -> list[tuple[Person, list[Entry]]]:
    """Each person with their files. `told` holds the instructor's NUMBER=STUDENT pairs."""
    by_number: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_number[entry.number].append(entry)
    by_name = roster.system == "Brightspace"
    if by_name and not any(person.name for person in roster.people) and not told:
        raise CourseError(
            "Brightspace labels files by name, and the gradebook file has no names. "
            "Export it again with Last Name and First Name ticked."
        )
    chosen = _read_matches(told, roster, set(by_number))
    taken = {person.student for person in chosen.values()}
    listed: dict[str, dict[str, Person]] = defaultdict(dict)
    for person in roster.people:
        listed[fold(person.name) if by_name else person.number][person.login] = person
    senders = defaultdict(list)
    for number, (first, *_) in by_number.items():
        if number not in chosen:
            senders[_name(first.name) if by_name else number].append(number)

    for key, numbers in senders.items():
        people = list(listed[key].values())
        if len(people) == len(numbers) == 1 and people[0].student not in {"", *taken}:
            chosen[numbers[0]] = people[0]
            continue
        for number in numbers:
            if len(people) > 1:
                why = f"it could be {' or '.join(person.login for person in people)}"
            elif not people:
                why = "no one in the gradebook file fits"
            elif people[0].student:
                why = f"files with another number could also be {people[0].student}'s"
            else:
                why = "their login cannot be used"
            problems.append(
                f"{by_number[number][0].info.filename} was not imported: {why}. "
                f"If you know whose it is, add --match {number}=STUDENT."
            )

    matched: dict[str, tuple[Person, list[Entry]]] = {}
    for number, person in chosen.items():
        matched.setdefault(person.student, (person, []))[1].extend(by_number[number])
    return [matched[student] for student in sorted(matched)]


def _name(text: str) -> str:
    last, _, first = text.partition(",")
    return fold(first + last) if text.count(",") == 1 and "." not in first else fold(text)


def _read_matches(told: list[str], roster: Roster, numbers: set[str]) -> dict[str, Person]:
    students = {person.student.lower(): person for person in roster.people if person.student}
    chosen: dict[str, Person] = {}
    for pair in told:
        number, _, student = pair.partition("=")
        number, person = plain_number(number.partition("-")[0]), students.get(student.lower())
        if number not in numbers:
            raise CourseError(f"--match {pair}: no file in the download has that number.")
        if person is None:
            raise CourseError(f"--match {pair}: {student!r} is not a login in the gradebook file.")
        if chosen.setdefault(number, person) is not person:
            raise CourseError(f"--match {pair}: that number is already matched to someone else.")
    return chosen
