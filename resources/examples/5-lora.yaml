trainwright: 2
service: vertex
pools:
  - {role: master, count: 1, machine: a2-highgpu-1g, accelerator: NVIDIA_TESLA_A100, acceleratorCount: 1}
wizard:
  framework: pytorch
  fineTune:
    method: lora
    model: {name: Llama-3.1-8B, parameters: 8030000000, layers: 32, hidden: 4096, intermediate: 14336, heads: 32, kvHeads: 8, headSize: 128, vocabulary: 128256}
  notes: |
    A LoRA fine-tune
    Llama-3.1-8B on one GPU.
    List transformers and peft in a requirements.txt beside your script. For another model, use Help me choose on the Tier step.
