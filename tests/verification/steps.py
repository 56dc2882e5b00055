from tests.support.model import calls


def plan(*names, parallel=False):
    mark = "[P] " * parallel
    return "# Shed\n\n" + "".join(f"- [ ] T{n:03} {mark}@{name} Paint it\n" for n, name in enumerate(names, 1))


def run(rig, *names, parallel=False, **settings):
    return rig.run("", plans=[plan(*names, parallel=parallel)], **settings)


def write(path, content="x", **options):
    return calls(("write_file", {"path": path, "content": content}), **options)


def states(tree):
    return [(step.status, step.verification.state) for step in tree.children]


def is_audit(request):
    return "# The steps of this run" in request.prompt
