#include "models/job/Study.h"
#include "models/services/google/vertex/VertexService.h"

namespace tw {
namespace {

QString valueSpecKey(Study::Parameter::Kind kind)
{
    switch (kind) {
    case Study::Parameter::Kind::Unknown:
        return {};
    case Study::Parameter::Kind::Double:
        return "doubleValueSpec";
    case Study::Parameter::Kind::Integer:
        return "integerValueSpec";
    case Study::Parameter::Kind::Categorical:
        return "categoricalValueSpec";
    case Study::Parameter::Kind::Discrete:
        return "discreteValueSpec";
    }
    return {};
}

/// Vertex AI wants discrete values in increasing order.
Tree increasing(const Tree& values)
{
    std::vector<Tree> items = values.isList() ? values.items() : std::vector{values};
    std::stable_sort(items.begin(), items.end(), [](const Tree& a, const Tree& b) {
        return a.numberText().toDouble() < b.numberText().toDouble();
    });
    Tree list;
    for (const Tree& item : items)
        list.append(item);
    return list;
}

Tree parameterTree(const Study::Parameter& parameter)
{
    using Kind = Study::Parameter::Kind;
    Tree tree = Tree::map();
    tree.put("parameterId", parameter.name);
    const QString spec = valueSpecKey(parameter.kind);
    const auto bound = [&parameter](const Tree& value) {
        const bool isWhole = parameter.kind == Kind::Integer && value.kind() == Tree::Kind::Number
                             && std::fmod(value.numberText().toDouble(), 1) == 0;
        return value.isNull() ? Tree::number(0)
               : isWhole      ? Tree::scalar(Tree::Kind::Number, QString::number(value.numberText().toDouble(), 'f', 0))
                              : value;
    };
    if (parameter.kind == Kind::Double || parameter.kind == Kind::Integer) {
        tree.put(spec + ".minValue", bound(parameter.least));
        tree.put(spec + ".maxValue", bound(parameter.most));
    } else if (parameter.kind != Kind::Unknown && !parameter.values.isEmpty()) {
        tree.put(spec + ".values", parameter.kind == Kind::Discrete ? increasing(parameter.values) : parameter.values);
    }
    if (parameter.kind != Kind::Categorical && parameter.scale != "NONE")
        tree.put("scaleType", parameter.scale);
    return tree;
}

} // namespace

Study VertexService::studyOf(const Tuning& tuning) const
{
    const Tree& rest = tuning.rest;
    Study study{.parametersPath = "studySpec.parameters",
                .metricPath = "studySpec.metrics",
                .metric = rest.at("studySpec.metrics[0].metricId").text(),
                .goal = rest.at("studySpec.metrics[0].goal").text(),
                .algorithmPath = "studySpec.algorithm",
                .algorithm = rest.at("studySpec.algorithm").text(),
                .failedTrialsPath = "maxFailedTrialCount",
                .failedTrials = rest["maxFailedTrialCount"],
                .needsTrialCounts = true};
    const Tree& all = rest.at(study.parametersPath);
    const std::vector<Tree> items = all.isMap() ? std::vector{all} : all.items();
    for (const Tree& item : items) {
        Study::Parameter parameter{.path = study.parametersPath + QString("[%1]").arg(study.parameters.size()),
                                   .name = item["parameterId"].text(),
                                   .scale = item["scaleType"].text()};
        using Kind = Study::Parameter::Kind;
        for (const Kind kind : {Kind::Double, Kind::Integer, Kind::Categorical, Kind::Discrete}) {
            const Tree& spec = item[valueSpecKey(kind)];
            if (spec.isNull())
                continue;
            parameter.kind = kind;
            parameter.least = spec["minValue"];
            parameter.most = spec["maxValue"];
            parameter.values = spec["values"];
        }
        study.parameters.append(parameter);
    }
    return study;
}

std::optional<Tree> VertexService::studyTree(const Study& study) const
{
    Tree metric;
    metric.put("metricId", study.metric);
    metric.put("goal", study.goal);
    Tree metrics;
    metrics.append(metric);
    Tree parameters;
    for (const Study::Parameter& parameter : study.parameters)
        parameters.append(parameterTree(parameter));
    Tree rest;
    rest.put("maxFailedTrialCount", study.failedTrials);
    rest.put("studySpec.metrics", metrics);
    rest.put("studySpec.parameters", parameters);
    rest.put("studySpec.algorithm", study.algorithm);
    return rest;
}

} // namespace tw
