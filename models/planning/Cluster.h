#pragma once

#include "models/catalog/Catalog.h"
#include "models/job/Capabilities.h"

namespace tw {

/// The tier that the job names, on a service that takes tiers by name.
const Tier* namedTierOf(const Spec& job, const Catalog& catalog, const Capabilities& capabilities);

/// The pools that will run: a named tier's, or else the job's own, less those with no machines.
QList<Pool> clusterOf(const Spec& job, const Catalog& catalog, const Capabilities& capabilities);

/// The named tier, or the preset that the job's pools equal. Null for a custom cluster.
const Tier* currentTier(const Spec& job, const Catalog& catalog, const Capabilities& capabilities);

/// Turns a named tier into the same cluster written out.
void expandTier(Spec& job, const Catalog& catalog, const Capabilities& capabilities);

/// What one replica of a pool has. A TPU topology makes one replica of several VMs.
struct Shape {
    const Machine* machine = nullptr;
    const Accelerator* accelerator = nullptr; ///< Named by the job, or built in.
    QString acceleratorId;                    ///< Also where the catalog does not know it.
    std::optional<qint64> accelerators;       ///< Over all the replica's VMs.
    qint64 vms = 1;
    std::optional<double> vcpus; ///< Of one VM.
    std::optional<double> memoryGb;

    bool hasGpu() const { return accelerator && !accelerator->isTpu(); }
    bool hasTpu() const { return accelerator && accelerator->isTpu(); }
    bool isPod() const { return hasTpu() && (vms > 1 || isCorePod()); }
    bool isCorePod() const { return accelerator && accelerator->podCores > 0 && accelerators >= accelerator->podCores; }
    /// The accelerator's name in the catalog's regions, prices and quotas, where Pods stand apart.
    QString listedAs() const { return isCorePod() ? acceleratorId + ":pod" : acceleratorId; }
};

Shape shapeOf(const Hardware& hardware, const Catalog& catalog);

struct BootDisk {
    QString type;
    std::optional<qint64> gb;
};

/// The disk that a machine gets, defaults filled in.
BootDisk bootDiskOf(const Hardware& hardware, const Catalog& catalog);

/// A sum that knows when a part of it is missing.
struct Total {
    double value = 0;
    bool complete = true;

    void add(std::optional<double> part);
};

struct Totals {
    Total machines;
    Total vcpus;
    Total memoryGb;
    QList<std::pair<QString, Total>> accelerators; ///< By label.
};

Totals totalsOf(const QList<Pool>& cluster, const Catalog& catalog);

/// The other documented regions that have all of the cluster's hardware, those named most like `near` first.
QStringList regionsWithHardware(const QList<Pool>& cluster, const QString& near, const Catalog& catalog);

/// How many clusters run at once: more than one only for a tuning job.
qint64 parallelClusters(const Spec& job);

/// "n1-standard-4 with 2 × T4".
QString describeHardware(const Hardware& hardware, const Catalog& catalog);
/// "2 machines, each n1-standard-4 with 2 × T4".
QString describeNodes(qint64 nodes, const Hardware& hardware, const Catalog& catalog);

/// Makes the cluster so many alike machines, in the roles that the service has for that.
void arrangeNodes(Spec& job, const Hardware& hardware, qint64 nodes, const Capabilities& capabilities);

/// One kind of machine with GPUs.
struct GpuNode {
    QString machine;
    Hardware hardware;
};

/// "2 × T4", "8 TPU v2 cores"; empty without an accelerator.
QString describeAccelerators(const Shape& shape, const Catalog& catalog);

} // namespace tw
