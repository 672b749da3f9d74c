#pragma once

#include "models/job/Job.h"

namespace tw {

/// In the order in which the wizard asks for them.
enum class FieldId {
    None,
    Service,
    Framework,
    Tier,
    Count,
    Machine,
    Accelerator,
    AcceleratorCount,
    Topology,
    Cores,
    Memory,
    DiskType,
    DiskSize,
    PoolCode,
    PoolExtra,
    Launcher,
    CodeFolder,
    Entry,
    Dependencies,
    LocalCode,
    Packages,
    Module,
    RuntimeVersion,
    PythonVersion,
    Image,
    Command,
    Args,
    Env,
    CodeExtra,
    Name,
    Project,
    Region,
    OutputFolder,
    TimeLimit,
    Capacity,
    ExpectedDuration,
    Budget,
    Labels,
    ServiceAccount,
    Network,
    EncryptionKey,
    Trials,
    ParallelTrials,
    TuningExtra,
    Extra,
};

enum class Step { Workload, Tier, Machines, Code, Job, Review };

/// Where something stands in a Job. A code field with a role means that pool's own code.
struct Field {
    FieldId id = FieldId::None;
    std::optional<Role> role;
    int index = -1; ///< The item of a list.
    QString path;   ///< Within the extras of the job, a pool or the code, or the rest of the tuning.

    Field() = default;
    Field(FieldId fieldId, std::optional<Role> poolRole = std::nullopt, int item = -1)
        : id(fieldId), role(poolRole), index(item)
    {
    }
    static Field extra(const QString& path, std::optional<Role> role = std::nullopt);

    static Field within(FieldId extras, const QString& path, std::optional<Role> role = std::nullopt);

    Step step() const;
    /// "machine type", for the middle of a sentence.
    QString label() const;
    bool operator==(const Field&) const = default;
};

/// A list field needs an index; labels and variables give their value.
QString textOf(const Job& job, const Field& field);
void setText(Job& job, const Field& field, const QString& text);
/// Removes an item from its list, or unsets a single value.
void clearField(Job& job, const Field& field);

/// Every field of `job` that holds text now, list items and extras included.
QList<Field> filledFields(const Job& job);

} // namespace tw
