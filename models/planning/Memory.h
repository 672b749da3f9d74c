#pragma once

#include "models/job/FineTune.h"

namespace tw {

/// What fine-tuning needs. docs/sizing.md gives the method and its accuracy.

/// Shares of a card.
constexpr double comfortableShare = 0.75;
constexpr double fittingShare = 0.9;
/// Most published measurements are within this share of the estimate.
constexpr double estimateSpread = 0.2;

/// How the training software behaves; the defaults are the Hugging Face trainer's.
struct Trainer {
    double gradientBytes = 2;
    double optimizerBytes = 12;
    double logitBytes = 10;
    bool hasFlashAttention = true;
    bool countsOverhead = true; ///< Some measurements count tensors alone.
};

/// GiB on each GPU.
struct GpuMemory {
    double weights = 0;
    double optimizer = 0;   ///< With the gradients.
    double activations = 0; ///< With the logits.
    double overhead = 0;

    double total() const { return weights + optimizer + activations + overhead; }
};

GpuMemory gpuMemoryFor(const FineTune& tune, qint64 gpus, const Trainer& trainer = {});

/// GiB of main memory on each node.
double hostMemoryFor(const FineTune& tune, qint64 gpusPerNode, qint64 nodes);

/// GB of disk on each node, for the image, the weights and two checkpoints.
double diskFor(const FineTune& tune, qint64 nodes);

/// "LoRA".
QString methodLabel(Method method);

/// "LoRA of Llama-3.1-8B".
QString describeFineTune(const FineTune& tune);

/// What the training code has to do for the estimate to hold.
QStringList trainerSettings(const FineTune& tune, qint64 gpus, bool hasBf16);

} // namespace tw
