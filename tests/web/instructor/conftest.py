import pytest

from tests.web.instructor.people import (
    COURSE,
    PASSWORD,
    browser_on,
    create_class,
    join,
    sign_in,
)


@pytest.fixture
def course(write_course):
    return write_course(COURSE)


@pytest.fixture
def site(make_client, course):
    return make_client(course=course, instructor_password=PASSWORD)


@pytest.fixture
def instructor(site):
    assert sign_in(site).status_code == 303
    return site


@pytest.fixture
def link(instructor):
    return create_class(instructor)


@pytest.fixture
def new_student(site, link):
    """With a name, they join the class."""

    def make(name=None):
        student = browser_on(site)
        if name:
            join(student, link, name).raise_for_status()
        return student

    return make
