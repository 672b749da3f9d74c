#pragma once

#include <QStringList>

namespace tw {

/// A transformer's dimensions.
struct ModelShape {
    QString name;
    double parameters = 0; ///< Every expert counts.
    double layers = 0;
    double hidden = 0;
    double intermediate = 0;
    double heads = 0;
    double kvHeads = 0;
    double headSize = 0;
    double vocabulary = 0;
    bool tied = false; ///< One matrix serves as embedding and as output layer.
    double experts = 0;
    double activeExperts = 0;
    double expertIntermediate = 0;

    bool operator==(const ModelShape&) const = default;
};

enum class Method { Full, Lora, Qlora };
enum class Offload { None, Optimizer, All };

/// The training that a cluster is sized for.
struct FineTune {
    ModelShape model;
    Method method = Method::Lora;
    double batch = 1; ///< On each GPU; gradient accumulation does not count.
    double sequence = 2048;
    double rank = 16;
    double zeroStage = 3;          ///< Where there are several GPUs.
    bool keepsActivations = false; ///< No gradient checkpointing.
    Offload offload = Offload::None;

    bool operator==(const FineTune&) const = default;
};

/// In the order of the enums.
inline const QStringList methodIds{"full", "lora", "qlora"};
inline const QStringList offloadIds{"none", "optimizer", "all"};

} // namespace tw
