"""A student, as the JSON API sees one."""

import httpx2

SKILL = "api/practice/kmeans-ratio"


def new_browser(**options):
    return httpx2.Client(timeout=30, verify=False, **options)


def answer_a_problem(browser, url, text="3.2"):
    """Gives the problem's id."""
    problem = browser.post(f"{url}/{SKILL}").raise_for_status().json()["id"]
    browser.post(f"{url}/api/problems/{problem}/answer", json={"text": text}).raise_for_status()
    return problem


def answered_problems(browser, url):
    attempts = browser.get(f"{url}/api/me/attempts").raise_for_status().json()
    return [attempt["problem"] for attempt in attempts]
