"""bfloat16 where the hardware has it. Emulated, it is many times slower than float32."""

import torch


def has_bfloat16(device: str) -> bool:
    if torch.device(device).type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    features = torch.cpu.get_capabilities()
    return device == "cpu" and any(features.get(name) for name in ("avx512_bf16", "amx_bf16"))


def mixed_precision(device: str = "cpu") -> torch.autocast:
    return torch.autocast(torch.device(device).type, torch.bfloat16, has_bfloat16(device))
