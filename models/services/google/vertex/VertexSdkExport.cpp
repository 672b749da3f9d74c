#include "models/formats/FieldReader.h"
#include "models/formats/Python.h"
#include "models/services/google/vertex/VertexService.h"
#include "models/services/google/vertex/VertexTerms.h"

namespace tw {
namespace {

/// The lines of a call with keyword arguments, each of which is taken out of a part of the request.
class SdkCall {
public:
    explicit SdkCall(QString function) : m_function(std::move(function)) {}

    void add(const QString& name, const QString& code) { m_arguments.append(name + u'=' + code); }

    void take(const QString& name, Tree& tree, const QString& path)
    {
        if (const Tree value = tree.remove(path); !value.isNull())
            add(name, writePython(value));
    }

    void takeSeconds(const QString& name, Tree& tree, const QString& path)
    {
        if (matchesWhole(R"([1-9]\d*s)", tree.at(path).text()))
            add(name, tree.remove(path).text().chopped(1));
    }

    QString code() const
    {
        if (m_arguments.isEmpty())
            return m_function + "()";
        return m_function + "(\n    " + m_arguments.join(",\n").replace("\n", "\n    ") + ",\n)";
    }

private:
    QString m_function;
    QStringList m_arguments;
};

QString dictCode(const QStringList& entries)
{
    return "{\n    " + entries.join(",\n").replace("\n", "\n    ") + ",\n}";
}

/// Takes what the SDK can say out of `parameter`.
QString parameterCode(Tree& parameter, const Tree& parentValues = {})
{
    static const QMap<QString, QString> scales{
        {"UNIT_LINEAR_SCALE", "linear"}, {"UNIT_LOG_SCALE", "log"}, {"UNIT_REVERSE_LOG_SCALE", "reverse_log"}};
    const QString key = parameter.keys().filter("ValueSpec").value(0, "doubleValueSpec");
    const QString kind = key.section("ValueSpec", 0, 0);
    SdkCall call("hpt." + kind.left(1).toUpper() + kind.mid(1) + "ParameterSpec");
    for (const auto& [name, field] : {std::pair("min", ".minValue"), {"max", ".maxValue"}, {"values", ".values"}}) {
        Tree value = parameter.remove(key + field);
        // JSON writes a long whole number as text.
        if (kind == "integer" && matchesWhole(R"(-?\d+)", value.text()))
            value = Tree::scalar(Tree::Kind::Number, value.text());
        if (!value.isNull())
            call.add(name, writePython(value));
    }
    if (kind != "categorical")
        call.add("scale", pythonQuote(scales.value(parameter.take("scaleType").text(), "unspecified")));
    if (!parentValues.isNull())
        call.add("parent_values", writePython(parentValues));

    QStringList children;
    const Tree conditional = parameter.take("conditionalParameterSpecs");
    for (Tree child : conditional.items()) {
        Tree spec = child.take("parameterSpec");
        children.append(parameterCode(spec, child.items().empty() ? Tree() : child.items().front()["values"]));
        parameter.merge(spec);
    }
    if (!children.isEmpty())
        call.add("conditional_parameter_spec", dictCode(children));
    return pythonQuote(parameter.take("parameterId").text()) + ": " + call.code();
}

SdkCall tuningCall(Tree& body)
{
    SdkCall call("search = aiplatform.HyperparameterTuningJob");
    call.add("display_name", writePython(body["displayName"]));
    call.add("custom_job", "job");

    Tree goals = Tree::map();
    Tree unsaid;
    const Tree metrics = body.remove("studySpec.metrics");
    for (Tree metric : metrics.items()) {
        const QString id = metric.take("metricId").text();
        goals.set(id, Tree::string(metric.take("goal").text().toLower()));
        unsaid.merge(metric);
    }
    call.add("metric_spec", writePython(goals));

    QStringList entries;
    const Tree parameters = body.remove("studySpec.parameters");
    for (Tree parameter : parameters.items()) {
        entries.append(parameterCode(parameter));
        unsaid.merge(parameter);
    }
    call.add("parameter_spec", entries.isEmpty() ? "{}" : dictCode(entries));
    call.take("max_trial_count", body, "maxTrialCount");
    call.take("parallel_trial_count", body, "parallelTrialCount");
    call.take("max_failed_trial_count", body, "maxFailedTrialCount");

    if (matchesWhole("(RANDOM|GRID)_SEARCH", body.at("studySpec.algorithm").text()))
        call.add("search_algorithm",
                 pythonQuote(body.remove("studySpec.algorithm").text().section(u'_', 0, 0).toLower()));
    if (body.at("studySpec.algorithm").text() == "ALGORITHM_UNSPECIFIED")
        body.remove("studySpec.algorithm");
    const QString selection = body.remove("studySpec.measurementSelectionType").text();
    call.add("measurement_selection",
             matchesWhole("(BEST|LAST)_MEASUREMENT", selection) ? pythonQuote(selection.left(4).toLower()) : "None");
    body.put("studySpec.parameters", unsaid);
    return call;
}

} // namespace

Result<PythonProgram> VertexService::sdkProgram(const Request& request) const
{
    const bool tunes = request.kind == vertex::tuningJobs;
    Tree body = request.body;
    Tree spec = body.take(tunes ? "trialJobSpec" : "jobSpec");
    const QString folder = spec.remove("baseOutputDirectory.outputUriPrefix").text();
    if (folder.isEmpty())
        return failure(tw::tr("The SDK needs a bucket. Choose an output folder first."));

    SdkCall init("aiplatform.init");
    init.add("project", pythonQuote(request.project));
    init.add("location", pythonQuote(request.region));
    init.add("staging_bucket", pythonQuote(folder));
    init.take("encryption_spec_key_name", body, "encryptionSpec.kmsKeyName");

    SdkCall job("job = aiplatform.CustomJob");
    job.add("display_name", writePython(body["displayName"]));
    job.add("worker_pool_specs", "worker_pool_specs");
    job.add("base_output_dir", pythonQuote(folder));
    job.take("persistent_resource_id", spec, "persistentResourceId");
    SdkCall search = tunes ? tuningCall(body) : SdkCall({});
    (tunes ? search : job).take("labels", body, "labels");
    body.take("displayName");

    SdkCall start(tunes ? "search.run" : "job.submit");
    start.take("service_account", spec, "serviceAccount");
    start.take("network", spec, "network");
    start.take("tensorboard", spec, "tensorboard");
    start.take("enable_web_access", spec, "enableWebAccess");
    start.takeSeconds("timeout", spec, "scheduling.timeout");
    start.takeSeconds("max_wait_duration", spec, "scheduling.maxWaitDuration");
    start.take("restart_job_on_worker_restart", spec, "scheduling.restartJobOnWorkerRestart");
    start.take("disable_retries", spec, "scheduling.disableRetries");
    if (matchesWhole("[A-Z_]+", spec.at("scheduling.strategy").text()))
        start.add("scheduling_strategy",
                  "aiplatform.gapic.Scheduling.Strategy." + spec.remove("scheduling.strategy").text());

    const Tree pools = withSnakeCaseKeys(spec.take("workerPoolSpecs"));
    body.merge(spec);
    if (!body.isEmpty())
        return failure(
            tw::tr("The SDK’s job classes can’t send %1.").arg(excerpt(joinAnd(toStrings(body.leafPaths())))));

    QStringList parts{"from google.cloud import aiplatform  # pip install google-cloud-aiplatform"};
    if (tunes)
        parts.append("from google.cloud.aiplatform import hyperparameter_tuning as hpt");
    parts << QString() << init.code() << job.code();
    if (tunes)
        parts.append(search.code());
    parts.append(start.code());
    return PythonProgram{"worker_pool_specs = " + writePython(pools) + u'\n', parts.join(u'\n').split(u'\n')};
}

} // namespace tw
