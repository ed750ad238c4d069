name: "Example: does seeing the challenge matter?"
corpus: Starter corpus
experiment: visibility
sample: { size: 45, seed: 42 }
stacks:
  - name: SmolLM2 360M
    surface: embedded
    model: SmolLM2-360M-Instruct
  - name: SmolLM2 135M
    surface: embedded
    model: SmolLM2-135M-Instruct
