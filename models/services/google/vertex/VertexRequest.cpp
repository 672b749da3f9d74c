#include "models/formats/FieldReader.h"
#include "models/services/google/GcloudFlags.h"
#include "models/services/google/vertex/VertexService.h"
#include "models/services/google/vertex/VertexTerms.h"

namespace tw {
namespace {

constexpr qsizetype maxPools = 100;

QString codeKey(const Code& code)
{
    return code.kind == CodeKind::Python ? "pythonPackageSpec" : "containerSpec";
}

/// The path of a pool's field within the pool, and of a code field within its spec.
QString vertexKey(FieldId id, CodeKind kind = CodeKind::Python)
{
    static const QMap<FieldId, QString> keys{
        {FieldId::Count, "replicaCount"},
        {FieldId::Machine, "machineSpec.machineType"},
        {FieldId::Accelerator, "machineSpec.acceleratorType"},
        {FieldId::AcceleratorCount, "machineSpec.acceleratorCount"},
        {FieldId::Topology, "machineSpec.tpuTopology"},
        {FieldId::DiskType, "diskSpec.bootDiskType"},
        {FieldId::DiskSize, "diskSpec.bootDiskSizeGb"},
        {FieldId::LocalCode, "packageUris"},
        {FieldId::Packages, "packageUris"},
        {FieldId::Module, "pythonModule"},
        {FieldId::Command, "command"},
        {FieldId::Args, "args"},
        {FieldId::Env, "env"},
        {FieldId::Name, "displayName"},
        {FieldId::Trials, "maxTrialCount"},
        {FieldId::ParallelTrials, "parallelTrialCount"},
        {FieldId::OutputFolder, "jobSpec.baseOutputDirectory.outputUriPrefix"},
        {FieldId::TimeLimit, "jobSpec.scheduling.timeout"},
        {FieldId::Capacity, "jobSpec.scheduling.strategy"},
        {FieldId::ServiceAccount, "jobSpec.serviceAccount"},
        {FieldId::Network, "jobSpec.network"},
        {FieldId::EncryptionKey, "encryptionSpec.kmsKeyName"},
    };
    if (id == FieldId::Image)
        return kind == CodeKind::Python ? "executorImageUri" : "imageUri";
    return keys.value(id);
}

Code takeCode(FieldReader& pool)
{
    Code code;
    if (!pool.has("pythonPackageSpec") && pool.has("containerSpec"))
        code.kind = CodeKind::Container;
    FieldReader spec = pool.child(codeKey(code));
    code.image = spec.text(vertexKey(FieldId::Image, code.kind));
    if (code.kind == CodeKind::Python) {
        code.packages = spec.texts("packageUris");
        code.module = spec.text("pythonModule");
    } else {
        code.command = spec.texts("command");
    }
    code.args = spec.texts("args");
    code.env = spec.pairs("env");
    code.extras = spec.rest();
    return code;
}

Pool readPool(const Tree& tree, Role role)
{
    FieldReader in(tree, "workerPoolSpecs");
    Pool pool{.role = role, .count = in.count(vertexKey(FieldId::Count))};
    pool.hardware = {.machine = in.text(vertexKey(FieldId::Machine)),
                     .accelerator = in.text(vertexKey(FieldId::Accelerator)),
                     .acceleratorCount = in.count(vertexKey(FieldId::AcceleratorCount)),
                     .topology = in.text(vertexKey(FieldId::Topology)),
                     .diskType = in.text(vertexKey(FieldId::DiskType)),
                     .diskGb = in.count(vertexKey(FieldId::DiskSize))};
    if (pool.hardware.accelerator == "ACCELERATOR_TYPE_UNSPECIFIED")
        pool.hardware.accelerator.clear();
    pool.code = takeCode(in);
    pool.extras = in.rest();
    return pool;
}

Tree codeTree(const Code& code)
{
    Tree spec;
    spec.put(vertexKey(FieldId::Image, code.kind), code.image);
    if (code.kind == CodeKind::Python) {
        QStringList packages = code.packages;
        packages.removeAll(QString());
        spec.put("packageUris", Tree::list(packages));
        spec.put("pythonModule", code.module);
    } else {
        spec.put("command", Tree::list(code.command));
    }
    spec.put("args", Tree::list(code.args));
    spec.put("env", pairsTree(code.env));
    spec.merge(code.extras);
    return spec;
}

Tree poolTree(const Pool& pool, const Code& code)
{
    const Hardware& hardware = pool.hardware;
    Tree tree = Tree::map();
    tree.put(vertexKey(FieldId::Machine), hardware.machine);
    tree.put(vertexKey(FieldId::Accelerator), hardware.accelerator);
    tree.put(vertexKey(FieldId::AcceleratorCount), hardware.acceleratorCount.toTree());
    tree.put(vertexKey(FieldId::Topology), hardware.topology);
    tree.put(vertexKey(FieldId::Count), pool.count.toTree());
    tree.put(vertexKey(FieldId::DiskType), hardware.diskType);
    tree.put(vertexKey(FieldId::DiskSize), hardware.diskGb.toTree());
    tree.put(codeKey(code), codeTree(code));
    tree.merge(pool.extras);
    return tree;
}

/// Position is role, so a skipped role leaves an empty pool.
Tree poolsTree(const Spec& job)
{
    Tree pools;
    for (const Pool& pool : job.pools) {
        while (pools.size() < qsizetype(pool.role))
            pools.append(Tree::map());
        pools.append(poolTree(pool, job.codeOf(pool)));
    }
    if (const Tree codeOnly = poolTree({}, job.code); job.pools.isEmpty() && !codeOnly.isEmpty())
        pools.append(codeOnly);
    return pools;
}

Tree withKeyRenamed(const Tree& map, const QString& from, const QString& to)
{
    Tree renamed;
    for (qsizetype i = 0; i < map.size(); ++i)
        renamed.append(map.keys()[i] == from ? to : map.keys()[i], map.items()[i]);
    return renamed;
}

/// A bare spec or list of pools becomes a whole request.
Tree asVertexRequest(Tree tree)
{
    if (tree.isList() || tree.has("machineSpec")) {
        Tree spec;
        spec.set("workerPoolSpecs", tree);
        tree = spec;
    }
    if (tree.has("jobSpec") || tree.has("trialJobSpec") || tree.has("studySpec"))
        return tree;
    Tree request;
    for (const char* key : {"displayName", "labels", "encryptionSpec"})
        request.put(key, tree.take(key));
    request.set("jobSpec", tree);
    return request;
}

} // namespace

bool VertexService::recognizes(const Tree& tree) const
{
    if (tree.isList())
        return std::any_of(tree.items().begin(), tree.items().end(),
                           [](const Tree& pool) { return pool.has("machineSpec"); });
    return tree.has("workerPoolSpecs") || tree.has("jobSpec") || tree.has("trialJobSpec") || tree.has("studySpec")
           || tree.has("displayName") || tree.has("machineSpec");
}

QString VertexService::configShapeProblem(const Tree& tree) const
{
    if (tree.has("jobSpec"))
        return tr("This is a whole request, and gcloud’s --config takes only what is under jobSpec.");
    return tree.isList() || tree.has("machineSpec")
               ? tr("gcloud’s --config needs the pools to stand under workerPoolSpecs.")
               : QString();
}

DecodedRequest VertexService::read(const Tree& tree) const
{
    DecodedRequest reading{.spec = {.service = id()}, .source = asVertexRequest(tree)};
    Spec& job = reading.spec;
    Tree request = withApiTypes(reading.source);
    if (const QString name = request["name"].text(); matchesWhole(R"(projects/[^/]+/locations/[^/]+/.+)", name))
        job.run = {.project = name.section(u'/', 1, 1), .region = name.section(u'/', 3, 3)};
    reading.dropped = dropServerFields(
        request, {"name", "updateTime", "error", "webAccessUris", "trials", "satisfiesPzi", "satisfiesPzs"});
    const bool isTuning = !request.has("jobSpec");
    FieldReader in(withKeyRenamed(request, isTuning ? "trialJobSpec" : "jobSpec", "jobSpec"), "the job");

    if (isTuning) {
        job.tuning = {in.count("maxTrialCount"), in.count("parallelTrialCount")};
        for (const char* key : {"maxFailedTrialCount", "studySpec"})
            job.tuning->rest.put(key, in.tree(key));
    }
    const std::vector<Tree> pools = in.items("jobSpec.workerPoolSpecs");
    if (qsizetype(pools.size()) > maxPools)
        throw Failure{tr("There are %1 worker pools, and a job has four at most.").arg(pools.size()),
                      pools[maxPools].line};
    for (size_t i = 0; i < pools.size(); ++i) {
        Pool pool = readPool(pools[i], Role(i));
        if (pool == Pool{.role = pool.role, .code = Code{}})
            continue;
        if (job.pools.isEmpty())
            job.code = *pool.code;
        if (pool.code == job.code)
            pool.code.reset();
        job.pools.append(pool);
    }
    job.run.name = in.text(vertexKey(FieldId::Name));
    job.run.outputFolder = in.text(vertexKey(FieldId::OutputFolder));
    job.run.labels = in.mapping("labels");
    job.run.timeLimit = in.text(vertexKey(FieldId::TimeLimit));
    job.run.capacity = in.text(vertexKey(FieldId::Capacity));
    job.run.serviceAccount = in.text(vertexKey(FieldId::ServiceAccount));
    job.run.network = in.text(vertexKey(FieldId::Network));
    job.run.encryptionKey = in.text(vertexKey(FieldId::EncryptionKey));
    job.extras = in.rest();
    return reading;
}

Request VertexService::write(const Spec& job) const
{
    Tree body = Tree::map();
    body.put(vertexKey(FieldId::Name), job.run.name);
    if (job.tuning) {
        body.put("maxTrialCount", job.tuning->maxTrials.toTree());
        body.put("parallelTrialCount", job.tuning->parallelTrials.toTree());
        body.merge(job.tuning->rest);
    }
    body.set("jobSpec", Tree::map());
    body.put("jobSpec.workerPoolSpecs", poolsTree(job));
    body.put(vertexKey(FieldId::TimeLimit), job.run.timeLimit);
    body.put(vertexKey(FieldId::Capacity), job.run.capacity);
    body.put(vertexKey(FieldId::ServiceAccount), job.run.serviceAccount);
    body.put(vertexKey(FieldId::Network), job.run.network);
    body.put(vertexKey(FieldId::OutputFolder), job.run.outputFolder);
    body.put("labels", mappingTree(job.run.labels));
    body.put(vertexKey(FieldId::EncryptionKey), job.run.encryptionKey);
    body.merge(job.extras);
    if (job.tuning)
        body = withKeyRenamed(body, "jobSpec", "trialJobSpec");
    return {job.tuning ? vertex::tuningJobs : vertex::customJobs, job.run.project, job.run.region, body};
}

QString VertexService::pathOf(const Spec& job, const Field& field) const
{
    const Role role = field.role.value_or(job.pools.isEmpty() ? Role::Master : job.pools.first().role);
    const QString pool = QString("jobSpec.workerPoolSpecs[%1]").arg(int(role));
    const Code& code = job.pool(role) ? job.codeOf(*job.pool(role)) : job.code;
    const QString key = vertexKey(field.id, code.kind);
    const bool isItem = field.index >= 0 && field.id != FieldId::LocalCode;

    QString path;
    if (field.id == FieldId::Labels)
        path = isItem ? "labels." + job.run.labels.value(field.index).name : "labels";
    else if (field.id == FieldId::CodeExtra)
        path = pool + u'.' + codeKey(code) + u'.' + field.path;
    else if (field.id == FieldId::Extra || field.id == FieldId::TuningExtra)
        path = field.path;
    else if (field.id == FieldId::PoolExtra)
        path = pool + u'.' + field.path;
    else if (field.id == FieldId::PoolCode)
        path = pool + u'.' + codeKey(code);
    else if (key.isEmpty() || field.id >= FieldId::Name)
        path = key;
    else if (field.id >= FieldId::LocalCode)
        path = pool + u'.' + codeKey(code) + u'.' + key + (isItem ? QString("[%1]").arg(field.index) : QString());
    else
        path = pool + u'.' + key;
    return job.tuning && path.startsWith("jobSpec") ? "trialJ" + path.mid(1) : path;
}

} // namespace tw
