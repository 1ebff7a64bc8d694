"""Score stored replies with one regex in Inspect AI: inspect_regex.py CASES.jsonl REGEX TARGET LOG_FOLDER"""

import json
import sys
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage
from inspect_ai.scorer import pattern


def stored_output(line: bytes) -> ModelOutput:
    output = ModelOutput.from_content("mockllm", json.loads(line)["messages"][0]["content"])
    output.usage = ModelUsage()  # Without it, the mock model downloads a tokenizer.
    return output


cases, regex, target, log_folder = sys.argv[1:]
outputs = [stored_output(line) for line in Path(cases).read_bytes().splitlines()]
[log] = inspect_ai.eval(
    inspect_ai.Task([Sample("Your turn", target=target) for _ in outputs], scorer=pattern(regex)),
    model="mockllm/model",
    model_args={"custom_outputs": outputs},
    log_dir=log_folder,
    display="none",
    ctl_server=False,
    log_realtime=False,
    log_samples=False,
    max_connections=100,
)
assert log.status == "success"
assert log.results.completed_samples == len(outputs)
