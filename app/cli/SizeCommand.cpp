#include "app/cli/Commands.h"
#include "models/catalog/LanguageModels.h"
#include "models/edit/Sizing.h"
#include "models/formats/Json.h"
#include "models/formats/TextFile.h"

#include <QDir>
#include <QFileInfo>

#include <cmath>

namespace tw::cli {
namespace {

Tree optionJson(const SizingOption& option)
{
    Tree json;
    json.put("machine", option.machine);
    json.put("accelerator", option.fit.card->id);
    json.put("gpus", Tree::number(option.fit.gpus));
    json.put("nodes", Tree::number(option.fit.nodes));
    json.put("gib_per_gpu", numberOrNull(std::round(10 * option.fit.memory.total()) / 10));
    json.set("usd_per_hour", numberOrNull(option.price.usd()));
    json.put("basis", option.isVendors ? "vendor" : "estimate");
    json.put("comfortable", Tree::boolean(option.fit.isComfortable()));
    json.set("obstacle", option.obstacle.isEmpty() ? Tree() : Tree::string(option.obstacle));
    json.put("assumes", Tree::list(trainerSettings(option.assumed, option.fit.gpus, option.fit.card->bf16)));
    return json;
}

QString optionText(const SizingOption& option, const Service& service)
{
    const Fit& fit = option.fit;
    QStringList lines{
        describeNodes(fit.nodes, option.node, service.catalog()) + ", " + formatRate(option.price)
            + (option.isVendors ? tr(" (%1’s recommendation)").arg(service.capabilities().vendor) : QString()),
        describeFit(fit), tr("Assumes %1.").arg(joinAnd(trainerSettings(option.assumed, fit.gpus, fit.card->bf16))),
        option.obstacle};
    lines.removeAll(QString());
    return lines.join("\n  ") + u'\n';
}

Result<ModelShape> modelFor(const QString& name)
{
    if (!name.endsWith(".json"))
        return modelNamed(name);
    return readFile(name)
        .and_then(
            [&name](const QByteArray& json) { return modelFromConfig(json, QFileInfo(name).absoluteDir().dirName()); })
        .map_error([&name](const Failure& refusal) { return Failure{describeFailure(name, refusal)}; });
}

} // namespace

ExitStatus runSize(const Invocation& call, const ServiceRegistry& registry)
{
    const Service* service =
        call.service.isEmpty() ? registry.services().first() : serviceOrReport(call.service, registry);
    const Result<ModelShape> model = modelFor(call.model);
    if (!model)
        printMessage(model.error().message);
    if (!service || !model)
        return Unreadable;
    FineTune tune = call.fineTune;
    tune.model = *model;
    Job job;
    job.service = service->id();
    job.run.region = call.overrides.texts.value(FieldId::Region);
    const QList<SizingOption> options = sizingOptions(job, tune, registry);

    Tree list = Tree::list();
    for (const SizingOption& option : options) {
        list.append(optionJson(option));
        if (!call.json)
            printResult(optionText(option, *service));
    }
    Tree json;
    json.set("options", list);
    if (call.json)
        printResult(writeJson(json));
    const QString remark =
        options.isEmpty() ? explainNoFit(job, tune, registry) : describeRanking(options, service->pricingRegion(job));
    printMessage((describeAdvice(tune, *service) + u' ' + remark).trimmed());
    return options.isEmpty() ? JobRefused : Fine;
}

} // namespace tw::cli
