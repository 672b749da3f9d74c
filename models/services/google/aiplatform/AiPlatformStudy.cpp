#include "models/job/Study.h"
#include "models/services/google/aiplatform/AiPlatformService.h"

namespace tw {

Study AiPlatformService::studyOf(const Tuning& tuning) const
{
    static const QStringList kinds{{}, "DOUBLE", "INTEGER", "CATEGORICAL", "DISCRETE"};
    Tree rest = tuning.rest;
    const auto taken = [&rest](const char* key, const char* standard) {
        const QString text = rest.take(key).text();
        return text.isEmpty() || text.endsWith("UNSPECIFIED") ? standard : text;
    };
    Study study{.parametersPath = "params",
                .metric = taken("hyperparameterMetricTag", "training/hptuning/metric"),
                .goal = taken("goal", "MAXIMIZE"),
                .algorithmPath = "algorithm",
                .algorithm = taken("algorithm", ""),
                .failedTrialsPath = "maxFailedTrials",
                .failedTrials = rest.take("maxFailedTrials")};
    const Tree all = rest.take("params");
    const std::vector<Tree> items = all.isMap() ? std::vector{all} : all.items();
    for (const Tree& item : items) {
        const auto kind = Study::Parameter::Kind(std::max<qsizetype>(0, kinds.indexOf(item["type"].text().toUpper())));
        study.parameters.append(
            {QString("params[%1]").arg(study.parameters.size()), item["parameterName"].text(), kind, item["minValue"],
             item["maxValue"], item[kind == Study::Parameter::Kind::Discrete ? "discreteValues" : "categoricalValues"],
             item["scaleType"].text()});
    }
    if (!rest["enableTrialEarlyStopping"].isTrue())
        rest.take("enableTrialEarlyStopping");
    study.otherFields = rest.keys();
    return study;
}

} // namespace tw
