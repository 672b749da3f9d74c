#include "models/formats/TextFile.h"
#include "models/planning/HardwareEdits.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace tw::test {

class CatalogTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInRowIsWellFormed()
    {
        // Any catalog of the user's has all tables read at once, and their faults told.
        const Result<Catalogs> catalogs = loadCatalogs("{}");
        QVERIFY2(catalogs.has_value(), qPrintable(catalogs ? QString() : catalogs.error().message));
        for (const auto& [service, catalog] : catalogs->asKeyValueRange()) {
            const QJsonObject file =
                QJsonDocument::fromJson(readFile(":/catalog/" + service + ".json").value()).object();
            const std::pair<const char*, qsizetype> sizes[]{{"constants", catalog.constants.size()},
                                                            {"tiers", catalog.tiers.size()},
                                                            {"machines", catalog.machines.size()},
                                                            {"refusedMachines", catalog.refusedMachines.size()},
                                                            {"accelerators", catalog.accelerators.size()},
                                                            {"disks", catalog.disks.size()},
                                                            {"regions", catalog.regions.size()},
                                                            {"images", catalog.images.size()},
                                                            {"runtimes", catalog.runtimes.size()},
                                                            {"prices", catalog.prices.size()},
                                                            {"regionFactors", catalog.regionFactors.size()},
                                                            {"quotaMetrics", catalog.quotaMetrics.size()},
                                                            {"quotaDefaults", catalog.quotaDefaults.size()},
                                                            {"recommendations", catalog.recommendations.size()}};
            QCOMPARE(catalog.date, file["date"].toString());
            for (const auto& [name, size] : sizes)
                QCOMPARE(size, file[name]["rows"].toArray().size());
        }
    }

    void everyNameThatTheCodeLooksUpIsInACatalog()
    {
        QString catalogs;
        for (const QFileInfo& file : QDir(":/catalog").entryInfoList())
            catalogs += fileText(file.filePath());
        QSet<QString> traits;
        for (const auto& match : QRegularExpression(R"("traits":\s*\[([^\]]*))").globalMatch(catalogs)) {
            for (const QString& trait : match.captured(1).remove('"').split(','))
                traits.insert(trait.trimmed());
        }
        const auto isConstant = [](const QString& name) {
            const QList<const Service*> services = testRegistry().services();
            return std::any_of(services.begin(), services.end(),
                               [&name](const Service* service) { return service->catalog().constants.find(name); });
        };

        const QRegularExpression lookUp(R"(\b(?:(limit|constant)\(|hasTrait\(|firstWith\(c, )\s*\x22([^\x22]+))");
        QStringList unknown;
        int seen = 0;
        for (const QString& path : productSources()) {
            for (const auto& match : lookUp.globalMatch(fileText(path))) {
                ++seen;
                if (!(match.hasCaptured(1) ? isConstant(match.captured(2)) : traits.contains(match.captured(2))))
                    unknown.append(match.captured(2) + " in " + path);
            }
        }
        QVERIFY(seen > 100);
        COMPARE_TEXT(unknown.join('\n'), QString());
    }

    void everyReferenceLeadsToARow()
    {
        for (const Service* service : testRegistry().services()) {
            const Catalog& catalog = service->catalog();
            for (const Machine& machine : catalog.machines) {
                for (const QString& id : machine.accelerators.keys())
                    QVERIFY2(catalog.accelerators.find(id), qPrintable(id));
                for (const QString& id : machine.diskTypes)
                    QVERIFY2(catalog.disks.find(id), qPrintable(id));
                QVERIFY2(!machine.isLegacy() || catalog.machines.find(machine.equivalent), qPrintable(machine.id));
            }
            for (const Region& region : catalog.regions) {
                for (const QString& id : region.accelerators)
                    QVERIFY2(catalog.accelerators.find(id.section(':', 0, 0)), qPrintable(id));
            }
            for (const RefusedMachine& refused : catalog.refusedMachines)
                QVERIFY2(catalog.machines.find(refused.instead.machine), qPrintable(refused.id));
        }
    }

    void gpuCountsFollowTheTableAndNoFormula()
    {
        const Catalog& catalog = aiPlatformService().catalog();
        QCOMPARE(catalog.machines.find("n1-highcpu-64")->accelerators.value("NVIDIA_TESLA_K80"), QList({8}));
        QVERIFY(!catalog.machines.find("n1-standard-64")->accelerators.contains("NVIDIA_TESLA_K80"));
        QCOMPARE(catalog.machines.find("standard_gpu")->equivalent, "n1-standard-8");
    }

    void aUserCatalogAddsAndOverrides()
    {
        const QTemporaryDir folder;
        const ServiceRegistry own(QDate(2026, 12, 1), writeFile(folder.filePath("catalog.json"), R"({"vertex": {
            "machines": [{"id": "z9-standard-4", "vcpus": 4, "memoryGb": 32}],
            "prices": [{"id": "z9-standard-4", "region": "us-central1", "usdPerHour": 1}, {"id": "pd-ssd", "region": "us-central1", "usdPerHour": 0.01}],
            "quotaDefaults": [{"id": "us-central1", "limits": {"NVIDIA_L4": 8}}]}})"));
        QCOMPARE(own.catalogProblem(), QString());
        const Job job = vertexJob("machineSpec: {machineType: z9-standard-4}");
        QCOMPARE(own.service(job).cost(job).total.usd(), 2.0);
        QCOMPARE(countOf(own.check(job), Severity::Warning), 0);
        const auto& limits = own.service(job).catalog().quotaDefaults.find("us-central1")->limits;
        QCOMPARE(limits.value("NVIDIA_L4"), 8);
        QCOMPARE(limits.value("NVIDIA_TESLA_T4"), 12);
    }

    void aBrokenUserCatalogIsReportedAndSkipped_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("syntax") << "{\n\"vertex\": {]\n}"
                                << ":2: This is not valid JSON";
        QTest::newRow("service") << "{\n\"vortex\": {}}"
                                 << ":2: “vortex” is not a service";
        QTest::newRow("table") << "{\"vertex\": {\n\"machine\": []}}"
                               << ":2: vertex.machine: there is no such table";
        QTest::newRow("type") << R"({"vertex": {"machines": [{"id": "new-1"},)"
                                 "\n"
                                 R"({"id": "n1-standard-4", "vcpus": "four"}]}})"
                              << ":2: vertex.machines: in the row “n1-standard-4”, “vcpus”";
        QTest::newRow("field") << R"({"vertex": {"machines": [{"id": "new-1", "cpus": 4}]}})"
                               << "“cpus” is not a field";
        QTest::newRow("no id") << R"({"vertex": {"machines": [{"vcpus": 4}]}})"
                               << "needs an “id”";
    }

    void aBrokenUserCatalogIsReportedAndSkipped()
    {
        QFETCH(QString, text);
        QFETCH(QString, problem);
        const QTemporaryDir folder;
        const ServiceRegistry own(QDate(2026, 12, 1), writeFile(folder.filePath("catalog.json"), text));
        VERIFY_CONTAINS(own.catalogProblem(), problem);
        QCOMPARE(own.findService("vertex")->catalog().machines.size(), vertexService().catalog().machines.size());
    }
};

REGISTER_SUITE(CatalogTest)

} // namespace tw::test

#include "CatalogTest.moc"
