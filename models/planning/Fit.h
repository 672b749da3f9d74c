#pragma once

#include "models/planning/Cluster.h"
#include "models/planning/Memory.h"

namespace tw {

/// How a fine-tune sits on a cluster. Where its nodes differ, the smallest decides.
struct Fit {
    qint64 nodes = 0;
    qint64 gpus = 0;
    const Accelerator* card = nullptr; ///< Null where there is no GPU of a known size.
    bool isKnown = true;               ///< False while a count or a card is unknown.
    GpuMemory memory;
    double hostGib = 0;
    bool hostSuffices = true;

    double share() const { return card ? memory.total() / card->memoryGb.value_or(1) : 0; }
    bool isComfortable() const { return card && share() <= comfortableShare; }
    bool fits() const { return card && share() <= fittingShare && hostSuffices; }
};

Fit fitOf(const FineTune& tune, const QList<Pool>& cluster, const Catalog& catalog);

/// "19 to 28 GiB".
QString describeEstimate(double gib);

/// The estimate against the card, and the headroom.
QString describeFit(const Fit& fit);

/// What a vendor advises for a model.
struct Advice {
    const Recommendation* row = nullptr;
    Hardware node; ///< Empty where the vendor does not support the method for this model.
    qint64 nodes = 0;
    FineTune assumed;

    qint64 gpus() const { return nodes * node.acceleratorCount.valueOr(0); }
};

/// Nothing where the catalog has no row for this size and method, or the batch or length is above the table's.
std::optional<Advice> vendorAdvice(const FineTune& tune, const Catalog& catalog);

/// The share of a machine that a job may ask for by hand, with its GPUs named.
Hardware partOfNode(const Machine& node, qint64 gpus, const Catalog& catalog);

} // namespace tw
