#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace tw::test {

class LayoutTest : public QObject {
    Q_OBJECT

    using Graph = QMap<QString, QSet<QString>>;

    /// From each source file to the project's headers that it includes.
    Graph m_includes;

    static QString folderOf(const QString& path) { return path.section('/', 0, -2); }
    static QString moduleOf(const QString& path) { return path.section('.', 0, -2); }

    /// The nodes that are left when those that lead nowhere are taken away, again and again.
    QString inCircles(QString (*nodeOf)(const QString&)) const
    {
        Graph graph;
        for (const auto& [file, headers] : m_includes.asKeyValueRange()) {
            for (const QString& header : headers) {
                if (nodeOf(header) != nodeOf(file))
                    graph[nodeOf(file)].insert(nodeOf(header));
            }
        }
        for (qsizetype before = -1; before != graph.size();) {
            before = graph.size();
            for (const QString& node : graph.keys()) {
                const QSet<QString> targets = graph[node];
                if (std::none_of(targets.begin(), targets.end(),
                                 [&graph](const QString& target) { return graph.contains(target); }))
                    graph.remove(node);
            }
        }
        return graph.keys().join(' ');
    }

private slots:
    void initTestCase()
    {
        const QRegularExpression include("#include \"((?:app|models|ui)/.+)\"");
        for (const QString& path : productSources()) {
            QSet<QString>& headers = m_includes[QDir(SOURCE_DIR).relativeFilePath(path)];
            for (const auto& match : include.globalMatch(fileText(path)))
                headers.insert(match.captured(1));
        }
        QVERIFY(m_includes.size() > 300);
    }

    void includesPointOnlyToEarlierFolders()
    {
        const QStringList order =
            QString("models/base models/job models/catalog models/planning models/formats models/scripts models/code "
                    "models/rules models/net models/services models/store models/edit models/open models/export "
                    "models/presets models/diagnose "
                    "models/run models/watch models/imagecheck ui/widgets ui/document ui/panels ui/dialogs ui/jobs "
                    "ui/actions "
                    "ui/pages ui/window app")
                .split(' ');
        const auto rank = [&order](const QString& path) {
            return order.indexOf(path.startsWith("app/") ? "app" : path.section('/', 0, 1));
        };
        for (const auto& [file, headers] : m_includes.asKeyValueRange()) {
            QVERIFY2(rank(file) >= 0, qPrintable(file + " is in no known folder"));
            for (const QString& header : headers)
                QVERIFY2(rank(header) <= rank(file), qPrintable(file + " includes " + header));
        }
    }

    void noIncludesRunInACircle()
    {
        COMPARE_TEXT(inCircles(moduleOf), QString());
        COMPARE_TEXT(inCircles(folderOf), QString());
    }

    void aVendorsCodeStaysInItsFolder()
    {
        const QRegularExpression vendor("^models/services/(google|tencent)/");
        for (const auto& [file, headers] : m_includes.asKeyValueRange()) {
            // The registry's sources make the services and accounts.
            const bool isFactory = file.startsWith("models/services/registry/") && file.endsWith(".cpp");
            for (const QString& header : headers) {
                const QString folder = vendor.match(header).captured();
                QVERIFY2(isFactory || file.startsWith(folder), qPrintable(file + " includes " + header));
            }
        }
    }

    void widgetsKnowNothingOfJobs()
    {
        for (const QString& file : m_includes.keys().filter("ui/widgets/")) {
            for (const QString& header : std::as_const(m_includes[file]))
                QVERIFY2(header.startsWith("ui/widgets/") || header.startsWith("models/base/"),
                         qPrintable(file + " includes " + header));
        }
    }

    /// One crashes under MinGW. Regex.cpp shows the way around that.
    void nothingElseIsThreadLocal()
    {
        for (const QString& path : productSources())
            QVERIFY2(path.endsWith("/base/Regex.cpp") || !fileText(path).contains("thread_local"), qPrintable(path));
    }

    void backgroundWorkGoesThroughTask()
    {
        const QRegularExpression other(R"(QEventLoop|QtConcurrent|std::async|QThreadPool|std::thread|processEvents)");
        for (const QString& path : productSources())
            QVERIFY2(path.endsWith("/base/Task.cpp") || !fileText(path).contains(other), qPrintable(path));
    }
};

REGISTER_SUITE(LayoutTest)

} // namespace tw::test

#include "LayoutTest.moc"
