"""The size of what a worker is sent before its own prompt."""

import json

from tests.benchmarks.bench import bench, running
from tests.support.model import launch
from tests.support.repositories import Project

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"


def tokens(server, repeats):
    from tokenizers import Tokenizer

    with bench() as (folder, model):
        model.script["root"] = [launch("a", "b")]
        (workspace := folder / "workspace").mkdir()
        Project.create(workspace, {"README.md": "A project."})
        with running("--prompt", "@root go", cwd=workspace) as command:
            command.finish()
        (fixed,) = {each.system + json.dumps(each.body["tools"]) for each in model.requests if each.agent != "root"}
    count = len(Tokenizer.from_pretrained(TOKENIZER).compile().encode(fixed).ids)
    print(f"  {count:,} tokens, the same for both siblings, by the tokenizer of {TOKENIZER}")
