#include "models/catalog/CatalogLoader.h"

#include "models/base/Text.h"
#include "models/catalog/RowReader.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonParseError>
#include <QResource>

namespace tw {
namespace {

void readRow(RowReader& in, Constant& row)
{
    row.number = in.number("number").value_or(0);
    row.text = in.text("text");
}

void readRow(RowReader& in, Tier& row)
{
    row.title = translateResource(in.text("title"));
    row.purpose = translateResource(in.text("purpose"));
    row.group = translateResource(in.text("group"));
    row.pools = in.pools("pools");
    row.customPools = in.pools("customPools");
    row.difference = in.text("difference");
}

void readRow(RowReader& in, Machine& row)
{
    row.family = in.text("family");
    row.vcpus = in.number("vcpus");
    row.memoryGb = in.number("memoryGb");
    row.equivalent = in.text("equivalent");
    row.attach = Machine::Attach(in.choice("attach", {"none", "optional", "required", "included", "board"}));
    row.accelerators = in.countsByName("accelerators");
    if (row.attach == Machine::Attach::None && !row.accelerators.isEmpty())
        row.attach = Machine::Attach::Optional;
    if (row.accelerators.isEmpty())
        row.attach = Machine::Attach::None;
    row.topologies = in.topologies("topologies");
    row.diskTypes = in.texts("diskTypes");
    row.priceFamily = in.text("priceFamily");
    row.quota = in.text("quota");
}

void readRow(RowReader& in, RefusedMachine& row)
{
    row.reason = translateResource(in.text("reason"));
    row.instead = in.hardware("instead");
}

void readRow(RowReader& in, Accelerator& row)
{
    const QStringList units{"gpu", "core", "chip"};
    row.label = in.text("label");
    row.unit = units[in.choice("unit", units)];
    row.memoryGb = in.number("memoryGb");
    row.endOfSupport = in.date("endOfSupport");
    row.successor = in.text("successor");
    row.cudaFrom = in.text("cudaFrom");
    row.cudaBefore = in.text("cudaBefore");
    row.podCores = int(in.number("podCores").value_or(0));
    row.software = in.text("software");
    row.aliases = in.texts("aliases");
    in.text("computeCapability");
    row.bf16 = in.flag("bf16").value_or(false);
}

void readRow(RowReader& in, Disk& row)
{
    row.label = in.text("label");
    row.billedAs = in.text("billedAs");
    row.priceFamily = in.text("priceFamily");
}

void readRow(RowReader& in, Region& row)
{
    row.place = in.text("place");
    row.area = in.text("area");
    row.accelerators = in.texts("accelerators");
    row.families = in.texts("families");
}

void readRow(RowReader& in, Image& row)
{
    row.framework = in.text("framework");
    row.version = in.text("version");
    row.python = in.text("python");
    row.hardware = in.texts("hardware");
    row.endOfAvailability = in.date("endOfAvailability");
    in.date("endOfSupport");
    row.cuda = in.text("cuda");
    row.variant = translateResource(in.text("variant"));
    row.gpus = in.texts("gpus");
    row.packages = in.texts("packages");
    row.problem = translateResource(in.text("problem"));
}

void readRow(RowReader& in, FrameworkPackage& row)
{
    row.framework = in.text("framework");
    row.hardware = in.texts("hardware");
    row.requirement = in.text("requirement");
    row.python = in.text("python");
    row.onlyBefore = in.text("onlyBefore");
    row.alternatives = in.texts("alternatives");
}

void readRow(RowReader& in, Runtime& row)
{
    row.python = in.texts("python");
    row.frameworks = in.textsByName("frameworks");
    row.tpu = in.flag("tpu");
    row.closed = in.date("closed");
    in.date("released");
}

void readRow(RowReader& in, Price& row)
{
    row.region = in.text("region");
    row.per = std::max(1.0, in.number("per").value_or(1));
    row.usdPerHour = in.number("usdPerHour");
    row.computeEngine = in.number("computeEngine");
    row.spot = in.number("spot");
    row.flexStart = in.number("flexStart");
    row.fee = in.number("fee");
}

void readRow(RowReader& in, RegionFactors& row)
{
    row.onDemand = in.numbersByName("onDemand");
    row.spot = in.numbersByName("spot");
}

void readRow(RowReader& in, QuotaMetric& row)
{
    row.metric = in.text("metric");
    row.preemptibleMetric = in.text("preemptibleMetric");
    in.text("quotaId");
    in.text("preemptibleQuotaId");
}

void readRow(RowReader& in, QuotaDefaults& row)
{
    row.limits = in.numbersByName("limits");
}

void readRow(RowReader& in, Recommendation& row)
{
    row.fromBillions = in.number("fromBillions").value_or(0);
    row.toBillions = in.number("toBillions").value_or(0);
    row.fullGpus = in.number("fullGpus");
    row.loraGpus = in.number("loraGpus");
    row.cores = in.number("cores").value_or(0);
    row.memoryGb = in.number("memoryGb").value_or(0);
}

QString keyOf(const QJsonObject& row)
{
    const QString id = row.value(u"id").toString();
    const QJsonValue region = row.value(u"region");
    return region.isString() ? priceKey(id, region.toString()) : id;
}

QString keyOf(const Row& row)
{
    return row.id;
}

QString keyOf(const Price& row)
{
    return priceKey(row.id, row.region);
}

/// Objects merge key by key, so that one quota or one GPU can be changed alone.
QJsonObject laidOver(QJsonObject base, const QJsonObject& overlay)
{
    for (auto it = overlay.begin(); it != overlay.end(); ++it)
        base.insert(it.key(), it->isObject() ? laidOver(base.value(it.key()).toObject(), it->toObject())
                                             : QJsonValue(it.value()));
    return base;
}

class ServiceLoader {
public:
    ServiceLoader(QString service, QJsonObject builtIn, QJsonObject overlay, QByteArray overlayText)
        : m_service(std::move(service)), m_builtIn(std::move(builtIn)), m_overlay(std::move(overlay)),
          m_overlayText(std::move(overlayText))
    {
    }

    Result<Catalog> load()
    {
        Catalog catalog;
        catalog.date = m_overlay.take(u"date").toString(m_builtIn.value(u"date").toString());
        catalog.priceDate = m_overlay.take(u"priceDate").toString(m_builtIn.value(u"priceDate").toString());
        readTable("constants", catalog.constants);
        readTable("tiers", catalog.tiers);
        readTable("machines", catalog.machines);
        readTable("refusedMachines", catalog.refusedMachines);
        readTable("accelerators", catalog.accelerators);
        readTable("disks", catalog.disks);
        readTable("regions", catalog.regions);
        readTable("images", catalog.images);
        readTable("publicImages", catalog.publicImages);
        readTable("frameworkPackages", catalog.frameworkPackages);
        readTable("runtimes", catalog.runtimes);
        readTable("prices", catalog.prices);
        readTable("regionFactors", catalog.regionFactors);
        readTable("quotaMetrics", catalog.quotaMetrics);
        readTable("quotaDefaults", catalog.quotaDefaults);
        readTable("recommendations", catalog.recommendations);
        if (!m_overlay.isEmpty())
            fail(m_overlay.begin().key(), tw::tr("there is no such table"), m_overlay.begin().key());
        if (m_failure)
            return tl::make_unexpected(*m_failure);
        return catalog;
    }

    /// The line on which `name` first stands in quotes, from `after` on. Qt's JSON values keep no positions.
    static int lineOf(const QByteArray& text, const QString& name, const QString& after = {})
    {
        const auto find = [&text](const QString& word, qsizetype from) {
            return text.indexOf('"' + word.toUtf8() + '"', std::max<qsizetype>(from, 0));
        };
        const qsizetype offset = find(name, after.isEmpty() ? 0 : find(after, 0));
        return offset < 0 ? 0 : int(text.first(offset).count('\n')) + 1;
    }

private:
    void fail(const QString& table, const QString& problem, const QString& near)
    {
        if (!m_failure)
            m_failure = Failure{QString("%1.%2: %3.").arg(m_service, excerpt(table), problem),
                                lineOf(m_overlayText, near, table)};
    }

    QList<QJsonObject> mergedRows(const QString& name, const QJsonValue& builtIn)
    {
        QList<QJsonObject> rows;
        for (const auto row : builtIn[u"rows"].toArray())
            rows.append(row.toObject());
        if (!m_overlay.contains(name))
            return rows;

        const QJsonValue table = m_overlay.take(name);
        const QJsonValue added = table.isObject() ? table.toObject().value(u"rows") : table;
        if (!added.isArray())
            fail(name, tw::tr("this should be a list of rows"), name);
        for (const auto value : added.toArray()) {
            QJsonObject row = value.toObject();
            if (row.value(u"id").toString().isEmpty() || (name == "prices" && !row.value(u"region").isString()))
                fail(name, tw::tr("every row needs an “id”, and every price also needs a “region”"), name);
            const QString key = keyOf(row);
            const auto old = std::find_if(rows.begin(), rows.end(), [&](const auto& r) { return keyOf(r) == key; });
            if (old == rows.end())
                rows.append(row);
            else
                *old = laidOver(*old, row);
        }
        return rows;
    }

    template <typename T>
    void readTable(const QString& name, Table<T>& table)
    {
        const QJsonValue builtIn = m_builtIn.value(name);
        const bool tableSourced = builtIn[u"confidence"].toString("sourced") == "sourced";
        const QList<QJsonObject> objects = mergedRows(name, builtIn);
        table.reserve(objects.size());
        for (const QJsonObject& object : objects) {
            RowReader reader(object);
            T row;
            reader.readCommon(row);
            row.sourced = row.sourced && (tableSourced || object.contains(u"confidence"));
            readRow(reader, row);
            if (const QString problem = reader.problem(); !problem.isEmpty())
                fail(name, tw::tr("in the row “%1”, %2").arg(excerpt(row.id), problem), row.id);
            const QString key = keyOf(row);
            table.append(key, std::move(row));
        }
    }

    QString m_service;
    QJsonObject m_builtIn;
    QJsonObject m_overlay;
    QByteArray m_overlayText;
    std::optional<Failure> m_failure;
};

Result<QJsonObject> parseObject(const QByteArray& text)
{
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(text, &error);
    if (error.error != QJsonParseError::NoError)
        return failure(tr("This is not valid JSON: %1.").arg(error.errorString()),
                       int(text.left(error.offset).count('\n')) + 1);
    if (!document.isObject())
        return failure(tr("A catalog must be a JSON object with one entry for each service."), 1);
    return document.object();
}

} // namespace

Result<Catalogs> loadCatalogs(const QByteArray& overlay)
{
    Result<QJsonObject> overlays = overlay.trimmed().isEmpty() ? QJsonObject() : parseObject(overlay);
    if (!overlays)
        return tl::make_unexpected(overlays.error());

    Catalogs catalogs;
    for (const QFileInfo& entry : QDir(":/catalog").entryInfoList()) {
        const QString service = entry.baseName();
        const QJsonValue own = overlays->take(service);
        if (!own.isUndefined() && !own.isObject())
            return failure(tr("“%1” should be an object of tables.").arg(service),
                           ServiceLoader::lineOf(overlay, service));
        const QJsonObject builtIn = QJsonDocument::fromJson(QResource(entry.filePath()).uncompressedData()).object();
        Result<Catalog> catalog = ServiceLoader(service, builtIn, own.toObject(), overlay).load();
        if (!catalog)
            return tl::make_unexpected(catalog.error());
        catalogs.insert(service, *catalog);
    }
    if (!overlays->isEmpty()) {
        const QString name = overlays->begin().key();
        return failure(tr("“%1” is not a service; use %2.").arg(excerpt(name), joinOr(catalogs.keys())),
                       ServiceLoader::lineOf(overlay, name));
    }
    return catalogs;
}

} // namespace tw
