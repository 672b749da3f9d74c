#include "models/edit/Fixes.h"
#include "tests/models/rules/RuleCases.h"
#include "tests/support/Suite.h"

namespace tw::test {

class RulesTest : public QObject {
    Q_OBJECT

    const QList<RuleCase> m_cases = sharedRuleCases() + localCodeRuleCases() + dockerfileRuleCases()
                                    + resourceRuleCases() + scriptRuleCases() + vertexRuleCases()
                                    + aiPlatformRuleCases() + tioneRuleCases();

private slots:
    void eachRuleReportsAndFixes_data()
    {
        QTest::addColumn<int>("index");
        for (int i = 0; i < m_cases.size(); ++i)
            QTest::addRow("%s #%d", m_cases[i].rule, i) << i;
    }

    void eachRuleReportsAndFixes()
    {
        QFETCH(int, index);
        const RuleCase& example = m_cases.at(index);
        const auto finding = findingOf(example.job, example.rule);
        QVERIFY2(finding, qPrintable(exported(example.job, ExportKind::JobFile)));
        QCOMPARE(severityId(finding->severity), severityId(example.severity));
        QVERIFY(matchesWhole(R"([^%]*(\d%[^%]*)?[.?])", finding->message) && !finding->why.isEmpty());
        if (example.severity != Severity::Error)
            QCOMPARE(rulesAt(example.job, Severity::Error), QStringList());

        const QList<Fix> fixes = workingFixes(example.job, *finding, testRegistry());
        QCOMPARE(!fixes.isEmpty(), example.afterFix != nullptr);
        if (fixes.isEmpty())
            return;
        const QString after = exported(fixes.first().appliedTo(example.job), ExportKind::JobFile);
        if (example.afterFix[0] == '-' && example.afterFix[1] != ' ')
            VERIFY_LACKS(after, example.afterFix + 1);
        else
            VERIFY_CONTAINS(after, example.afterFix);
    }

    void everyRuleHasACase()
    {
        for (const Service* service : testRegistry().services()) {
            QStringList ids;
            for (const Rule& rule : ServiceRegistry::allRules()) {
                if (!rule.holdsFor(service->id()))
                    continue;
                QVERIFY2(!ids.contains(rule.id) && matchesWhole("[a-z]+(-[a-z]+)*", rule.id), qPrintable(rule.id));
                ids.append(rule.id);
                const auto isForRule = [&rule](const RuleCase& example) {
                    return rule.id == example.rule && rule.severity == example.severity;
                };
                QVERIFY2(std::any_of(m_cases.begin(), m_cases.end(), isForRule), qPrintable(rule.id));
            }
        }
    }

    void soundJobsDrawNothing_data()
    {
        QTest::addColumn<Job>("job");
        const QString tpu =
            "workerType: cloud_tpu, workerCount: 1, workerConfig: {acceleratorConfig: {type: TPU_V3, count: 8}}";
        QTest::newRow("vertex") << vertexJob();
        QTest::newRow("ai-platform") << aiPlatformJob();
        const QString nfs = "nfsMounts: [{server: 10.0.0.2, path: /share, mountPoint: data}]";
        QTest::newRow("NFS on a peered network") << vertexJob(nfs, "network: projects/1/global/networks/n");
        QTest::newRow("NFS through Private Service Connect")
            << vertexJob(nfs, "pscInterfaceConfig: {networkAttachment: a}");
        QTest::newRow("a TPU under a Compute Engine master") << aiPlatformJob(tpu);
        QTest::newRow("a TPU under a legacy master") << aiPlatformJob("masterType: standard, " + tpu);
        QTest::newRow("scikit-learn on a custom master")
            << withFramework(Framework::ScikitLearn, aiPlatformJob("masterType: large_model"));
        QTest::newRow("XGBoost on a GPU on Vertex AI")
            << withFramework(Framework::XGBoost, vertexJob(gpus("n1-standard-8", "NVIDIA_TESLA_T4", 1)));
        QTest::newRow("a count of zero beside a tier") << aiPlatformJob("scaleTier: BASIC, workerCount: 0");
        QTest::newRow("labels in any script") << vertexJob({}, {}, "labels: {été: 日本語, empty: ''}");
        QTest::newRow("capitals that are no placeholder") << vertexJob(
            "containerSpec: {args: ['--image_token=<image>']}",
            "baseOutputDirectory: {outputUriPrefix: 'gs://bkt/IMAGE_NET/out'}", "displayName: IMAGE classifier");
        QTest::newRow("tokenizers and shell variables")
            << vertexJob("containerSpec: {args: [--max_tokens=4096, '--eos_token=<|endoftext|>', "
                         "--tokenizer=bert-base, '--rank=$RANK', '--token=/gcs/b/token'], "
                         "env: [{name: API_KEY, value: projects/p/secrets/key}]}");
    }

    void soundJobsDrawNothing()
    {
        QFETCH(Job, job);
        QStringList reported =
            rulesAt(job, Severity::Error) + rulesAt(job, Severity::Todo) + rulesAt(job, Severity::Warning);
        reported.removeOne("service-retired");
        QCOMPARE(reported, QStringList());
    }

    void rulesThatNeedARegionOrFrameworkStayQuietWithoutOne()
    {
        const Job job = withText(FieldId::Region, {}, vertexJob(gpus("g2-standard-8", "NVIDIA_L4", 1)));
        QCOMPARE(rulesAt(job, Severity::Warning) + rulesAt(job, Severity::Error), QStringList());
        QCOMPARE(rulesAt(aiPlatformJob("scaleTier: PREMIUM_1"), Severity::Error), QStringList());
    }

    void aGpuRetiresOnItsDate()
    {
        const ServiceRegistry later(QDate(2027, 8, 1));
        const QList<Finding> findings = later.check(vertexJob(gpus("n1-standard-8", "NVIDIA_TESLA_T4", 1)));
        QCOMPARE(findings.first().rule, "accelerator-retired");
    }

    void secretsAreMaskedInEveryMessage()
    {
        const QString secret = "AIza" + QString(35, u'Q');
        for (const Field& field :
             filledFields(vertexJob("containerSpec: {args: [a], env: [{name: A, value: b}]}", {}, "labels: {a: b}"))) {
            const Job job =
                withText(field, "--key " + secret,
                         vertexJob("containerSpec: {args: [a], env: [{name: A, value: b}]}", {}, "labels: {a: b}"));
            QVERIFY(findingOf(job, "secret"));
            for (const Finding& finding : testRegistry().check(job)) {
                QString text = finding.message;
                for (const Fix& fix : workingFixes(job, finding, testRegistry()))
                    text += fix.title;
                VERIFY_LACKS(text.toLower(), "qqqqqq");
            }
        }
    }
};

REGISTER_SUITE(RulesTest)

} // namespace tw::test

#include "RulesTest.moc"
