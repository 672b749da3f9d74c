#include "models/edit/Choices.h"
#include "models/edit/Edits.h"
#include "models/edit/Fixes.h"
#include "models/formats/Json.h"
#include "models/services/migration/Move.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Suite.h"

namespace tw::test {

class PropertiesTest : public QObject {
    Q_OBJECT

    static QByteArray shown(const Job& job, const QString& what = {})
    {
        return (what + '\n' + exported(job, ExportKind::JobFile)).toUtf8();
    }

    /// The errors' rules and places, without list positions, which a removal shifts.
    static QStringList errorsOf(const Job& job)
    {
        QStringList errors;
        for (const Finding& finding : testRegistry().check(job)) {
            if (finding.severity == Severity::Error)
                errors.append(QString("%1 %2 %3")
                                  .arg(finding.rule, finding.field.label(),
                                       QString::number(int(finding.field.role.value_or(Role(-1))))));
        }
        return errors;
    }

private slots:
    void theJobFileReopensToAnEqualJob()
    {
        JobGenerator generator(1);
        for (int i = 0; i < 500; ++i) {
            const Job job = generator.anyJob();
            QVERIFY2(jobFrom(exported(job, ExportKind::JobFile)) == job, shown(job));
        }
    }

    void jsonAndYamlReopenToTheSameRequest()
    {
        JobGenerator generator(2);
        for (int i = 0; i < 500; ++i) {
            const Job job = generator.anyJob();
            const Service& service = testRegistry().service(job);
            const Request request = requestOf(job, testRegistry());
            COMPARE_TEXT(exported(jobFrom(exported(job, ExportKind::Json)), ExportKind::Json), writeJson(request.body));
            const Request reopened = requestOf(jobFrom(exported(job, ExportKind::Yaml)), testRegistry());
            COMPARE_TEXT(writeJson(service.configFile(reopened, {}).content),
                         writeJson(service.configFile(request, {}).content));
        }
    }

    /// Of the proposals as the rules make them, before `workingFixes` has filtered any out.
    void everyRuleThatProposesFixesHasOneThatWorks()
    {
        JobGenerator generator(3);
        QSet<QString> proposing;
        QSet<QString> working;
        for (int i = 0; i < 400; ++i) {
            const Job job = generator.anyJob();
            const QList<Finding> before = testRegistry().check(job);
            for (const Finding& finding : before) {
                const auto isIt = [&finding](const Finding& other) {
                    return other.rule == finding.rule && other.severity == finding.severity;
                };
                for (const Fix& fix : finding.proposals) {
                    if (fix.kind != Fix::Kind::Ready || working.contains(finding.rule))
                        continue;
                    proposing.insert(finding.rule);
                    const QList<Finding> after = testRegistry().check(testRegistry().edited(job, fix.edit));
                    if (std::count_if(after.begin(), after.end(), isIt)
                        < std::count_if(before.begin(), before.end(), isIt))
                        working.insert(finding.rule);
                }
            }
        }
        QVERIFY(proposing.size() > 40);
        COMPARE_TEXT((proposing - working).values().join(' '), QString());
    }

    void fixesAloneLeadOutOfEveryError()
    {
        JobGenerator generator(4);
        for (int i = 0; i < 600; ++i) {
            Job job = generator.anyJob();
            for (int round = 0; !errorsOf(job).isEmpty(); ++round) {
                QList<Fix> fixes;
                for (const Finding& finding : testRegistry().check(job)) {
                    if (fixes.isEmpty() && finding.severity == Severity::Error)
                        fixes = workingFixes(job, finding, testRegistry());
                }
                QVERIFY2(!fixes.isEmpty() && round < 30, shown(job, errorsOf(job).join(", ")));
                job = fixes.first().appliedTo(job);
            }
        }
    }

    void whatThePickerCallsFittingHasNoError()
    {
        JobGenerator generator(5);
        int fitting = 0;
        for (int i = 0; i < 80; ++i) {
            Job job = generator.validJob();
            customize(job, testRegistry());
            const Catalog& catalog = testRegistry().service(job).catalog();
            const Role role = generator.anyRole(job);
            for (const MachineChoice& choice : machineChoices(job, role, testRegistry())) {
                if (!choice.incompatibility.isEmpty())
                    continue;
                const Job chosen = testRegistry().edited(
                    job, [&](Job& edited) { chooseMachine(edited, role, choice.machine->id, catalog); });
                QVERIFY2(errorsOf(chosen).isEmpty(), shown(chosen, errorsOf(chosen).join(", ")));
                ++fitting;
            }
        }
        QVERIFY(fitting > 1000);
    }

    void anyTourOfTheServicesGivesTheSameJobBack()
    {
        JobGenerator generator(6);
        QRandomGenerator random(6);
        const QList<const Service*> services = testRegistry().services();
        for (int i = 0; i < 300; ++i) {
            const Job job = generator.anyJob();
            Job toured = job;
            QStringList stops;
            const auto goTo = [&](const Service& service) {
                stops.append(service.id());
                toured = testRegistry().edited(
                    toured, [&](Job& edited) { edited = testRegistry().moved(edited, service).job; });
            };
            for (int steps = 1 + random.bounded(5); steps > 0; --steps) {
                goTo(*services[random.bounded(3)]);
                toured = jobFrom(exported(toured, ExportKind::JobFile));
            }
            goTo(testRegistry().service(job));
            QVERIFY2(toured.wizard.localCode == job.wizard.localCode && toured.wizard.framework == job.wizard.framework,
                     shown(job, stops.join(' ')));
            COMPARE_TEXT(stops.join(' ') + exported({toured, {}}, ExportKind::JobFile),
                         stops.join(' ') + exported({job, {}}, ExportKind::JobFile));
        }
    }
};

REGISTER_SUITE(PropertiesTest)

} // namespace tw::test

#include "PropertiesTest.moc"
