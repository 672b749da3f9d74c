#include "models/store/JobFile.h"

namespace tw {

QString jobFilePathOf(const Job& job, const Field& field)
{
    static const QMap<FieldId, QString> keys{
        {FieldId::Service, "service"},
        {FieldId::Framework, "wizard.framework"},
        {FieldId::Tier, "tier"},
        {FieldId::Count, "count"},
        {FieldId::Machine, "machine"},
        {FieldId::Accelerator, "accelerator"},
        {FieldId::AcceleratorCount, "acceleratorCount"},
        {FieldId::Topology, "topology"},
        {FieldId::Cores, "cores"},
        {FieldId::Memory, "memoryGb"},
        {FieldId::ExpectedDuration, "wizard.expectedDuration"},
        {FieldId::Budget, "wizard.budget"},
        {FieldId::DiskType, "diskType"},
        {FieldId::DiskSize, "diskGb"},
        {FieldId::PoolCode, "code"},
        {FieldId::Launcher, "wizard.launcher"},
        {FieldId::CodeFolder, "wizard.localProject.folder"},
        {FieldId::Entry, "wizard.localProject.entry"},
        {FieldId::Dependencies, "wizard.localProject.extraPackages"},
        {FieldId::LocalCode, "wizard.localCode"},
        {FieldId::Packages, "code.packages"},
        {FieldId::Module, "code.module"},
        {FieldId::RuntimeVersion, "code.runtimeVersion"},
        {FieldId::PythonVersion, "code.pythonVersion"},
        {FieldId::Image, "code.image"},
        {FieldId::Command, "code.command"},
        {FieldId::Args, "code.args"},
        {FieldId::Env, "code.env"},
        {FieldId::Name, "name"},
        {FieldId::Project, "project"},
        {FieldId::Region, "region"},
        {FieldId::OutputFolder, "outputFolder"},
        {FieldId::TimeLimit, "timeLimit"},
        {FieldId::Capacity, "capacity"},
        {FieldId::Labels, "labels"},
        {FieldId::ServiceAccount, "serviceAccount"},
        {FieldId::Network, "network"},
        {FieldId::EncryptionKey, "encryptionKey"},
        {FieldId::Trials, "tuning.maxTrials"},
        {FieldId::ParallelTrials, "tuning.parallelTrials"},
        {FieldId::TuningExtra, "tuning.rest."},
        {FieldId::CodeExtra, "code.extras."},
        {FieldId::PoolExtra, "extras."},
        {FieldId::Extra, "extras."},
    };
    const Pool* pool = field.role ? job.pool(*field.role) : nullptr;
    if (field.id == FieldId::None || (field.role && !pool))
        return {};
    const QString key = keys.value(field.id) + field.path;
    const QString item = field.index < 0 ? QString() : QString("[%1]").arg(field.index);
    return (pool ? QString("pools[%1].").arg(pool - job.pools.constData()) : QString()) + key + item;
}

} // namespace tw
