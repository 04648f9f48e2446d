"""A strict run follows the text of the Agent Skills spec."""

BREAKING = {
    "compat-list": "compatibility:\n  - git\n",
    "compat-empty": 'compatibility: ""\n',
    "compat-null": "compatibility:\n",
    "compat-long": f"compatibility: {'x' * 501}\n",
    "tools-list": "allowed-tools: [Read, Grep]\n",
    "license-map": "license: {name: MIT}\n",
    "meta-text": "metadata: mine\n",
    "meta-nested": "metadata:\n  a:\n    b: c\n",
    "meta-list": "metadata:\n  tags: [a, b]\n",
    "other-key": "version: one\n",
}
KEEPING = {
    "compat-longest": f"compatibility: {'x' * 500}\n",
    "tools-text": "allowed-tools: Bash(git:*) Read\n",
    "meta-bare": "metadata:\n  version: 1.0\n  internal: false\n",
    "meta-flow": "metadata: {author: us}\n",
    "café": "license: MIT\n",
}


def test_each_field_has_the_type_and_length_that_the_spec_gives(repo):
    for name, line in (BREAKING | KEEPING).items():
        repo.skill(f"skills/{name}", f"name: {name}\ndescription: Does it.\n{line}")
    findings = repo.check("--skills-strict").findings("fail")
    broken = [
        (each["skill"], each["line"]) for each in findings if each["code"] == "spec-violation"
    ]
    assert sorted(broken) == [(name, 4) for name in sorted(BREAKING)]
    assert "spec-violation" not in {code for _, code in repo.check().codes()}
