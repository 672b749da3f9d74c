#include "models/workflow/JobFile.h"

#include "models/formats/Escaping.h"
#include "models/formats/TreeTaker.h"
#include "models/formats/Yaml.h"
#include "models/job/Names.h"
#include "models/job/Text.h"

namespace tw {
namespace {

/// Its maps have an entry for each service or framework.
constexpr qsizetype mostMapEntries = 50;
const QString versionKey = QStringLiteral("trainwright");

/// The file's layout is written once, below, and walked by a writer and by a reader.
template <typename Walker>
void walk(Walker& w, NamedValue& pair)
{
    w.field("name", pair.name);
    w.field("value", pair.value);
}

template <typename Walker>
void walk(Walker& w, Code& code)
{
    w.field("kind", code.kind);
    w.field("image", code.image);
    w.field("packages", code.packages);
    w.field("module", code.module);
    w.field("runtimeVersion", code.runtimeVersion);
    w.field("pythonVersion", code.pythonVersion);
    w.field("command", code.command);
    w.field("args", code.args);
    w.field("env", code.env);
    w.field("extras", code.extras);
}

template <typename Walker>
void walk(Walker& w, Pool& pool)
{
    w.field("role", pool.role);
    w.field("count", pool.count);
    w.field("machine", pool.hardware.machine);
    w.field("accelerator", pool.hardware.accelerator);
    w.field("acceleratorCount", pool.hardware.acceleratorCount);
    w.field("topology", pool.hardware.topology);
    w.field("diskType", pool.hardware.diskType);
    w.field("diskGb", pool.hardware.diskGb);
    w.field("code", pool.code);
    w.field("extras", pool.extras);
}

template <typename Walker>
void walk(Walker& w, Tuning& tuning)
{
    w.field("maxTrials", tuning.maxTrials);
    w.field("parallelTrials", tuning.parallelTrials);
    w.field("rest", tuning.rest);
}

template <typename Walker>
void walk(Walker& w, Spec& spec)
{
    w.field("service", spec.service);
    w.field("name", spec.run.name);
    w.field("project", spec.run.project);
    w.field("region", spec.run.region);
    w.field("tier", spec.tier);
    w.field("pools", spec.pools);
    w.field("code", spec.code);
    w.field("outputFolder", spec.run.outputFolder);
    w.field("timeLimit", spec.run.timeLimit);
    w.field("capacity", spec.run.capacity);
    w.field("labels", spec.run.labels);
    w.field("serviceAccount", spec.run.serviceAccount);
    w.field("network", spec.run.network);
    w.field("encryptionKey", spec.run.encryptionKey);
    w.field("tuning", spec.tuning);
    w.field("extras", spec.extras);
}

template <typename Walker>
void walk(Walker& w, WizardState& wizard)
{
    w.field("notes", wizard.notes);
    w.field("framework", wizard.framework);
    w.field("localCode", wizard.localCode);
    w.field("launcher", wizard.launcher);
    w.field("blanks", wizard.blanks);
    w.field("frameworkVersions", wizard.frameworkVersions);
    w.field("reservedPools", wizard.reservedPools);
    w.field("parkedCode", wizard.parkedCode);
    w.field("parkedPools", wizard.parkedPools);
    w.field("parkedServices", wizard.parkedServices);
}

template <typename Walker>
void walk(Walker& w, Job& job)
{
    walk(w, static_cast<Spec&>(job));
    w.field("wizard", job.wizard);
}

class JobWriter {
public:
    template <typename T>
    void field(const char* key, const T& value)
    {
        m_tree.put(key, treeOf(value));
    }
    template <typename T>
    void field(const char* key, const std::optional<T>& value)
    {
        if (value)
            m_tree.set(key, treeOf(*value));
    }

    static Tree treeOf(const QString& text) { return Tree::string(text); }
    static Tree treeOf(const Count& count) { return count.toTree(); }
    static Tree treeOf(const Tree& tree) { return tree; }
    static Tree treeOf(bool flag) { return flag ? Tree::boolean(true) : Tree(); }
    static Tree treeOf(Role role) { return Tree::string(roleId(role)); }
    static Tree treeOf(Framework framework) { return Tree::string(frameworkId(framework)); }
    static Tree treeOf(CodeKind kind) { return Tree::string(kind == CodeKind::Python ? "python" : "container"); }
    template <typename T>
    static Tree treeOf(const QList<T>& items)
    {
        Tree list = Tree::list();
        for (const T& item : items)
            list.append(treeOf(item));
        return list;
    }
    template <typename T>
    static Tree treeOf(const QMap<QString, T>& items)
    {
        Tree map;
        for (auto it = items.begin(); it != items.end(); ++it)
            map.append(it.key(), treeOf(it.value()));
        return map;
    }
    template <typename T>
    static Tree treeOf(const T& record)
    {
        JobWriter writer;
        T walked = record;
        walk(writer, walked);
        return writer.m_tree;
    }

private:
    Tree m_tree = Tree::map();
};

/// Throws Failure. Unknown keys are refused, because saving again would lose them.
class JobReader {
public:
    JobReader(const Tree& tree, const QString& name) : m_in(tree, name) {}

    template <typename T>
    static T record(const Tree& tree, const QString& name)
    {
        JobReader reader(tree, name);
        T value;
        walk(reader, value);
        reader.m_in.expectEnd();
        return value;
    }

    void field(const QString& key, QString& text) { text = m_in.text(key); }
    void field(const QString& key, QStringList& texts) { texts = m_in.texts(key); }
    void field(const QString& key, Count& count) { count = m_in.count(key); }
    void field(const QString& key, Tree& tree) { tree = m_in.child(key).rest(); }
    void field(const QString& key, bool& flag) { flag = m_in.tree(key).isTrue(); }
    void field(const QString& key, Role& role) { role = named(key, roleFromId, Role::Master); }
    void field(const QString& key, Framework& framework) { framework = named(key, frameworkFromId, Framework::Unset); }
    void field(const QString& key, CodeKind& kind)
    {
        const auto fromId = [](const QString& id) {
            return id == "python"      ? CodeKind::Python
                   : id == "container" ? std::optional(CodeKind::Container)
                                       : std::nullopt;
        };
        kind = named(key, fromId, CodeKind::Python);
    }
    void field(const QString& key, QList<NamedValue>& pairs) { pairs = m_in.pairs(key); }
    void field(const QString& key, QList<Pool>& pools)
    {
        Spec sorted;
        for (const Tree& item : m_in.items(key)) {
            if (sorted.pools.size() > 2 * mostMapEntries)
                throw Failure{tr("There are too many pools."), item.line};
            const auto pool = record<Pool>(item, key);
            if (sorted.pool(pool.role))
                throw Failure{tr("There are two pools with the role %1.").arg(roleId(pool.role)), item.line};
            sorted.ensurePool(pool.role) = pool;
        }
        pools = sorted.pools;
    }
    template <typename T>
    void field(const QString& key, QMap<QString, T>& items)
    {
        const Tree map = m_in.tree(key);
        JobReader entries(map, key);
        for (const QString& name : map.keys().mid(0, mostMapEntries))
            entries.field(name, items[name]);
        entries.m_in.expectEnd();
    }
    template <typename T>
    void field(const QString& key, std::optional<T>& value)
    {
        if (const Tree tree = m_in.tree(key); !tree.isNull())
            value = record<T>(tree, key);
    }
    template <typename T>
    void field(const QString& key, T& value)
    {
        value = record<T>(m_in.tree(key), key);
    }

private:
    template <typename T, typename FromId>
    T named(const QString& key, FromId fromId, T unset)
    {
        const int line = m_in.peek(key).line;
        const QString id = m_in.text(key);
        const std::optional<T> value = id.isEmpty() ? unset : fromId(id);
        if (!value)
            throw Failure{tr("“%1” is not a known %2.").arg(excerpt(id), key), line};
        return *value;
    }

    TreeTaker m_in;
};

} // namespace

bool isJobFile(const Tree& tree)
{
    return tree.has(versionKey);
}

bool isFromNewerVersion(const Tree& tree)
{
    return tree[versionKey].text().toDouble() > jobFileVersion;
}

QString writeJobFile(const Job& job)
{
    Tree tree;
    tree.set(versionKey, Tree::number(jobFileVersion));
    tree.merge(JobWriter::treeOf(job));
    return commentLine("A Trainwright job. Open it with: trainwright FILE") + writeYaml(tree);
}

Result<Job> readJobFile(const Tree& tree)
{
    Tree content = tree;
    const Tree version = content.take(versionKey);
    if (isFromNewerVersion(tree))
        return failure(tr("This job was saved by a newer Trainwright (file version %1; this one reads up to %2). "
                          "Update Trainwright to open it.")
                           .arg(excerpt(version.text()), QString::number(jobFileVersion)),
                       version.line);
    // Each version has only added keys, so one reader serves them all.
    if (!matchesWhole("[1-9]", version.text()))
        return failure(tr("“%1” should be the file’s version, %2.").arg(versionKey, QString::number(jobFileVersion)),
                       version.line);
    try {
        return JobReader::record<Job>(content, versionKey);
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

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
        {FieldId::DiskType, "diskType"},
        {FieldId::DiskSize, "diskGb"},
        {FieldId::PoolCode, "code"},
        {FieldId::Launcher, "wizard.launcher"},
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
