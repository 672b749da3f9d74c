#include "models/job/Field.h"

#include "models/job/Text.h"

namespace tw {
namespace {

bool isHardwareField(FieldId id)
{
    return id >= FieldId::Count && id <= FieldId::DiskSize;
}

// The templates below serve both const and mutable jobs.
template <typename J>
auto* poolFor(J& job, const Field& field)
{
    for (auto& pool : job.pools) {
        if (pool.role == field.role)
            return &pool;
    }
    return decltype(job.pools.data())(nullptr);
}

template <typename J>
auto& codeFor(J& job, const Field& field)
{
    auto* pool = poolFor(job, field);
    return pool && pool->code ? *pool->code : job.code;
}

template <typename J>
auto* stringsFor(J& job, const Field& field)
{
    auto& code = codeFor(job, field);
    if (field.id == FieldId::Dependencies)
        return &job.wizard.localProject.extraPackages;
    return field.id == FieldId::Packages    ? &code.packages
           : field.id == FieldId::Command   ? &code.command
           : field.id == FieldId::Args      ? &code.args
           : field.id == FieldId::LocalCode ? &job.wizard.localCode
                                            : nullptr;
}

template <typename J>
auto* pairsFor(J& job, const Field& field)
{
    return field.id == FieldId::Env      ? &codeFor(job, field).env
           : field.id == FieldId::Labels ? &job.run.labels
                                         : nullptr;
}

template <typename J>
auto countFor(J& job, const Field& field) -> decltype(&job.pools[0].count)
{
    if (job.tuning && (field.id == FieldId::Trials || field.id == FieldId::ParallelTrials))
        return field.id == FieldId::Trials ? &job.tuning->maxTrials : &job.tuning->parallelTrials;
    auto* pool = poolFor(job, field);
    return !pool                                   ? nullptr
           : field.id == FieldId::Count            ? &pool->count
           : field.id == FieldId::AcceleratorCount ? &pool->hardware.acceleratorCount
           : field.id == FieldId::Cores            ? &pool->hardware.cores
           : field.id == FieldId::Memory           ? &pool->hardware.memoryGb
           : field.id == FieldId::DiskSize         ? &pool->hardware.diskGb
                                                   : nullptr;
}

template <typename J>
auto stringFor(J& job, const Field& field) -> decltype(&job.tier)
{
    const auto holds = [&field](const auto* list) { return list && field.index >= 0 && field.index < list->size(); };
    if (auto* list = stringsFor(job, field); holds(list))
        return &(*list)[field.index];
    if (auto* list = pairsFor(job, field); holds(list))
        return &(*list)[field.index].value;

    auto* pool = poolFor(job, field);
    auto& code = codeFor(job, field);
    // clang-format off
    switch (field.id) {
    case FieldId::Tier: return &job.tier;
    case FieldId::Machine: return pool ? &pool->hardware.machine : nullptr;
    case FieldId::Accelerator: return pool ? &pool->hardware.accelerator : nullptr;
    case FieldId::Topology: return pool ? &pool->hardware.topology : nullptr;
    case FieldId::DiskType: return pool ? &pool->hardware.diskType : nullptr;
    case FieldId::CodeFolder: return &job.wizard.localProject.folder;
    case FieldId::Entry: return &job.wizard.localProject.entry;
    case FieldId::Module: return &code.module;
    case FieldId::RuntimeVersion: return &code.runtimeVersion;
    case FieldId::PythonVersion: return &code.pythonVersion;
    case FieldId::Image: return &code.image;
    case FieldId::Name: return &job.run.name;
    case FieldId::Project: return &job.run.project;
    case FieldId::Region: return &job.run.region;
    case FieldId::OutputFolder: return &job.run.outputFolder;
    case FieldId::TimeLimit: return &job.run.timeLimit;
    case FieldId::Capacity: return &job.run.capacity;
    case FieldId::ExpectedDuration: return &job.wizard.expectedDuration;
    case FieldId::Budget: return &job.wizard.budget;
    case FieldId::ServiceAccount: return &job.run.serviceAccount;
    case FieldId::Network: return &job.run.network;
    case FieldId::EncryptionKey: return &job.run.encryptionKey;
    default: return nullptr;
    }
    // clang-format on
}

template <typename J>
auto* extrasFor(J& job, const Field& field)
{
    auto* pool = poolFor(job, field);
    return field.id == FieldId::Extra                       ? &job.extras
           : field.id == FieldId::CodeExtra                 ? &codeFor(job, field).extras
           : job.tuning && field.id == FieldId::TuningExtra ? &job.tuning->rest
           : pool && field.id == FieldId::PoolExtra         ? &pool->extras
                                                            : nullptr;
}

void addExtraFields(const Tree& node, const Field& field, QList<Field>& fields)
{
    if (node.kind() == Tree::Kind::String)
        fields.append(field);
    for (qsizetype i = 0; i < node.size(); ++i) {
        const QString step =
            node.isList() ? QString("[%1]").arg(i) : (field.path.isEmpty() ? "" : ".") + node.keys()[i];
        addExtraFields(node.items()[i], Field::within(field.id, field.path + step, field.role), fields);
    }
}

} // namespace

Field Field::extra(const QString& path, std::optional<Role> role)
{
    return within(role ? FieldId::PoolExtra : FieldId::Extra, path, role);
}

Field Field::within(FieldId extras, const QString& path, std::optional<Role> role)
{
    Field field(extras, role);
    field.path = path;
    return field;
}

Step Field::step() const
{
    if (id == FieldId::None)
        return Step::Review;
    if (id <= FieldId::Framework)
        return Step::Workload;
    if (id == FieldId::Tier)
        return Step::Tier;
    if (role || id <= FieldId::Launcher)
        return Step::Machines;
    return id <= FieldId::CodeExtra ? Step::Code : Step::Job;
}

QString Field::label() const
{
    // clang-format off
    switch (id) {
    case FieldId::None: return {};
    case FieldId::Service: return tr("service");
    case FieldId::Framework: return tr("framework");
    case FieldId::Tier: return tr("tier");
    case FieldId::Count: return tr("count");
    case FieldId::Machine: return tr("machine type");
    case FieldId::Accelerator: return tr("accelerator");
    case FieldId::AcceleratorCount: return tr("accelerator count");
    case FieldId::Topology: return tr("TPU topology");
    case FieldId::Cores: return tr("number of cores");
    case FieldId::Memory: return tr("memory");
    case FieldId::ExpectedDuration: return tr("expected duration");
    case FieldId::Budget: return tr("budget");
    case FieldId::DiskType: return tr("disk type");
    case FieldId::DiskSize: return tr("disk size");
    case FieldId::Entry: return tr("script");
    case FieldId::Dependencies: return tr("packages");
    case FieldId::CodeFolder:
    case FieldId::PoolCode:
    case FieldId::LocalCode: return tr("code");
    case FieldId::Launcher: return tr("launcher");
    case FieldId::Packages: return tr("code archive");
    case FieldId::Module: return tr("module");
    case FieldId::RuntimeVersion: return tr("runtime version");
    case FieldId::PythonVersion: return tr("Python version");
    case FieldId::Image: return tr("image");
    case FieldId::Command: return tr("command");
    case FieldId::Args: return tr("argument");
    case FieldId::Env: return tr("variable");
    case FieldId::Name: return tr("name");
    case FieldId::Project: return tr("project");
    case FieldId::Region: return tr("region");
    case FieldId::OutputFolder: return tr("output folder");
    case FieldId::TimeLimit: return tr("time limit");
    case FieldId::Capacity: return tr("capacity");
    case FieldId::Labels: return tr("label");
    case FieldId::ServiceAccount: return tr("service account");
    case FieldId::Network: return tr("network");
    case FieldId::EncryptionKey: return tr("encryption key");
    case FieldId::Trials: return tr("number of trials");
    case FieldId::ParallelTrials: return tr("number of trials at once");
    case FieldId::CodeExtra:
    case FieldId::TuningExtra:
    case FieldId::PoolExtra:
    case FieldId::Extra: return tr("field %1").arg(excerpt(path.section(u'.', -1)));
    }
    // clang-format on
    return {};
}

QString textOf(const Job& job, const Field& field)
{
    if (const QString* text = stringFor(job, field))
        return *text;
    if (const Count* count = countFor(job, field))
        return count->text();
    const Tree* extras = extrasFor(job, field);
    return extras ? extras->at(field.path).text() : QString();
}

void setText(Job& job, const Field& field, const QString& text)
{
    if (field.role && !text.isEmpty() && (isHardwareField(field.id) || field.id == FieldId::PoolExtra))
        job.ensurePool(*field.role);
    if (QString* target = stringFor(job, field))
        *target = text;
    else if (Count* count = countFor(job, field))
        *count = Count::fromText(text);
    else if (Tree* extras = extrasFor(job, field); extras && text.isEmpty())
        extras->remove(field.path);
    else if (Tree* node = extras ? extras->find(field.path) : nullptr)
        *node = Tree::string(text);
    else if (extras)
        extras->put(field.path, text);
}

void clearField(Job& job, const Field& field)
{
    const auto clear = [&field](auto& list) {
        if (field.index < 0)
            list.clear();
        else if (field.index < list.size())
            list.removeAt(field.index);
    };
    if (QStringList* strings = stringsFor(job, field))
        clear(*strings);
    else if (QList<NamedValue>* pairs = pairsFor(job, field))
        clear(*pairs);
    else
        setText(job, field, {});
}

QList<Field> filledFields(const Job& job)
{
    QList<Field> fields;
    const auto addRange = [&](FieldId first, FieldId last, std::optional<Role> role) {
        for (int id = int(first); id <= int(last); ++id) {
            const Field field(FieldId(id), role);
            const QStringList* strings = stringsFor(job, field);
            const QList<NamedValue>* pairs = pairsFor(job, field);
            const qsizetype size = strings ? strings->size() : pairs ? pairs->size() : 0;
            for (int index = 0; index < size; ++index)
                fields.append(Field(field.id, role, index));
            if (!textOf(job, field).isEmpty())
                fields.append(field);
        }
    };
    addRange(FieldId::Tier, FieldId::Tier, std::nullopt);
    for (const Pool& pool : job.pools) {
        addRange(FieldId::Count, FieldId::DiskSize, pool.role);
        if (pool.code) {
            addRange(FieldId::Packages, FieldId::Env, pool.role);
            addExtraFields(pool.code->extras, {FieldId::CodeExtra, pool.role}, fields);
        }
        addExtraFields(pool.extras, {FieldId::PoolExtra, pool.role}, fields);
    }
    if (job.code.kind == CodeKind::Project)
        addRange(FieldId::Dependencies, FieldId::Dependencies, std::nullopt);
    addRange(FieldId::Packages, FieldId::ParallelTrials, std::nullopt);
    addExtraFields(job.code.extras, FieldId::CodeExtra, fields);
    addExtraFields(job.tuning.value_or(Tuning()).rest, FieldId::TuningExtra, fields);
    addExtraFields(job.extras, FieldId::Extra, fields);
    return fields;
}

} // namespace tw
