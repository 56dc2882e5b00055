"""Stands in for `gh` 2.102 and `glab` 1.91. It takes only flags that their help lists, and keeps a forge in a file."""

import argparse
import json
import re
import sys
from pathlib import Path

FLAGS = {
    "gh auth status": "hostname",
    "gh pr list": "head state json",
    "gh pr create": "head base title body-file draft!",
    "gh pr edit": "base title body-file",
    "gh pr view": "json",
    "gh run view": "job repo log-failed!",
    "gh api": "hostname raw-field jq paginate!",
    "glab auth status": "hostname",
    "glab mr list": "source-branch output all!",
    "glab mr create": "source-branch target-branch head title description draft! yes!",
    "glab mr update": "repo target-branch title description yes!",
    "glab mr view": "repo output",
    "glab api": "hostname",
}
LOGGED_OUT = {
    "gh": (4, "To get started with GitHub CLI, please run:  gh auth login"),
    "glab": (1, "ERROR: GET https://forge.invalid/api/v4/projects/me%2Fshop: 401 {message: 401 Unauthorized}"),
}


def parse(words):
    command = next(name for name in FLAGS if words[: len(name.split())] == name.split())
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("subject", nargs="?")
    for flag in FLAGS[command].split():
        parser.add_argument(f"--{flag.rstrip('!')}", action="store_true" if flag.endswith("!") else "store")
    return command, parser.parse_args(words[len(command.split()) :])


def change(request, **values):
    request |= {name: value for name, value in values.items() if value is not None}


def create(forge, url, **values):
    assert not [each for each in forge["requests"] if (each["head"], each["state"]) == (values["head"], "open")]
    forge["requests"].append({"url": f"{url}{len(forge['requests']) + 1}", "state": "open", **values})
    return forge["requests"][-1]["url"]


def gh(forge, command, given):
    def node(number, comment):
        association = "MEMBER" if comment["member"] else "NONE"
        author = {"login": comment["author"]}
        return {"id": f"C_{number}", "author": author, "authorAssociation": association, "body": comment["text"]}

    comments = list(enumerate(forge["comments"]))
    request = next((each for each in forge["requests"] if each["url"] == given.subject), None)
    if command == "pr list":
        found = [each for each in reversed(forge["requests"]) if each["head"].rpartition(":")[2] == given.head]
        own = {"isCrossRepository": False, "headRepositoryOwner": {"login": "me"}}
        stranger = {"isCrossRepository": True, "headRepositoryOwner": {"login": "stranger"}}
        listed = [{"url": each["url"], "state": each["state"].upper(), "body": each["body"], **own} for each in found]
        return [{"url": "https://forge.invalid/me/shop/pull/99", "state": "OPEN", "body": "", **stranger}, *listed]
    if command == "pr create":
        values = {"head": given.head, "base": given.base, "title": given.title, "draft": given.draft}
        return create(forge, "https://forge.invalid/me/shop/pull/", body=sys.stdin.read(), **values)
    if command == "pr edit":
        return change(request, body=sys.stdin.read(), title=given.title, base=given.base)
    if command == "pr view":
        link = "https://forge.invalid/me/shop/actions/runs/5/job/"
        checks = [
            {"name": name, "conclusion": "FAILURE" if log else "SUCCESS", "detailsUrl": f"{link}{number}"}
            for number, (name, log) in enumerate(forge["checks"].items())
        ]
        general = [node(*each) for each in comments if "path" not in each[1]]
        return {"headRefOid": "1" * 40, "statusCheckRollup": checks, "reviews": [], "comments": general}
    if command == "run view":
        name, log = list(forge["checks"].items())[int(given.job)]
        return f"{name}\tRun\t2026-01-01T00:00:00.0Z {log}"
    threads = (
        {"isResolved": each.get("resolved", False), "path": each["path"], "line": each["line"], "originalLine": 1}
        | {"comments": {"nodes": [node(number, each)]}}
        for number, each in comments
        if "path" in each
    )
    return "\n".join(map(json.dumps, threads))


def glab(forge, command, given):
    def shown(request):
        state = request["state"].replace("open", "opened")
        projects = {"source_project_id": 1, "target_project_id": 1, "iid": int(request["url"].rpartition("/")[2])}
        return {"web_url": request["url"], "state": state, "description": request["body"], **projects}

    def note(number, comment):
        position = {"new_path": comment["path"], "new_line": comment["line"]} if "path" in comment else None
        author = {"id": number, "username": comment["author"]}
        facts = {"system": False, "resolved": comment.get("resolved", False), "position": position}
        return {"id": number, "author": author, "body": comment["text"], **facts}

    if command == "mr list":
        stranger = {"web_url": "https://forge.invalid/me/shop/-/merge_requests/99", "source_project_id": 7}
        found = [shown(each) for each in reversed(forge["requests"]) if each["head"] == given.source_branch]
        return [stranger | {"state": "opened", "description": None, "target_project_id": 1}, *found]
    if command == "mr create":
        values = {"head": given.source_branch, "base": given.target_branch, "title": given.title, "draft": given.draft}
        return create(forge, "https://forge.invalid/me/shop/-/merge_requests/", body=given.description, **values)
    if command.startswith("mr"):
        request = forge["requests"][int(given.subject) - 1]
        if command == "mr update":
            return change(request, body=given.description, title=given.title, base=given.target_branch)
        return shown(request) | {"head_pipeline": {"id": 5, "project_id": 1}}
    if found := re.search(r"members/all/(\d+)", given.subject):
        return {} if forge["comments"][int(found[1])]["member"] else sys.exit("glab: 404 Not found (HTTP 404)")
    if found := re.search(r"jobs/(\d+)/trace", given.subject):
        return list(forge["checks"].values())[int(found[1])]
    if "/jobs" in given.subject:
        return [
            {"id": number, "name": name, "status": "failed" if log else "success", "allow_failure": False}
            for number, (name, log) in enumerate(forge["checks"].items())
        ]
    if "/discussions" in given.subject:
        return [{"notes": [note(*each)]} for each in enumerate(forge["comments"])]
    return {"id": 1}


def main():
    file = Path(sys.argv[1])
    forge = json.loads(file.read_text())
    command, given = parse(sys.argv[2:])
    program, _, command = command.partition(" ")
    if not forge["logged_in"]:
        status, complaint = LOGGED_OUT[program]
        print(complaint, file=sys.stderr)
        sys.exit(status)
    answer = None if command == "auth status" else {"gh": gh, "glab": glab}[program](forge, command, given)
    file.write_text(json.dumps(forge))
    print(answer if isinstance(answer, str) else "" if answer is None else json.dumps(answer))


if __name__ == "__main__":
    main()
