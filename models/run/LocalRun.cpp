#include "models/run/LocalRun.h"

#include "models/base/Platform.h"
#include "models/base/Text.h"
#include "models/formats/TextFile.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cmath>
#include <csignal>

namespace tw {
namespace {

constexpr int millisecondsToStop = 5'000;
constexpr qsizetype longestLineBytes = 10'000;
/// The discard port, at which nothing listens.
const QString deadAddress = QStringLiteral("127.0.0.1:9");

const QString metricFileName = QStringLiteral("hypertune/output.metrics");

/// As the service does: $(NAME) becomes the variable's value if there is one, and $$ one dollar sign.
QString withVariablesExpanded(const QString& text, const QProcessEnvironment& variables)
{
    static const QRegularExpression reference(R"(\$\$|\$\((\w+)\))");
    QString result;
    qsizetype done = 0;
    for (const auto& match : reference.globalMatch(text)) {
        result += text.sliced(done, match.capturedStart() - done);
        result += match.hasCaptured(1) ? variables.value(match.captured(1), match.captured()) : "$";
        done = match.capturedEnd();
    }
    return result + text.sliced(done);
}

} // namespace

LocalRun::LocalRun(Code code, Settings settings) : m_code(std::move(code)), m_settings(std::move(settings)) {}

LocalRun::~LocalRun()
{
    stop();
}

QStringList LocalRun::archivesOf(const Code& code)
{
    if (code.kind == CodeKind::Python)
        return code.packages;
    const QString archive = code.command.value(1);
    if (matchesWhole(R"((.*/)?python[\d.]*)", code.command.value(0))
        && matchesWhole(R"(/gcs/.+/code/[\da-f]{64}\.zip)", archive))
        return {"gs://" + archive.section(u'/', 2)};
    return {};
}

QString LocalRun::pathOf(const QString& address) const
{
    // Cleaned as an absolute path first, so that ".." can't lead out of the mount.
    return m_settings.mount
           + cleanLinuxPath(u'/' + address.section("gs://", 1)).remove(QRegularExpression(R"(^(/\.\.)+(?=/|$))"));
}

QString LocalRun::withLocalPaths(const QString& text) const
{
    static const QRegularExpression bucketPath(R"((?<![\w/.])/gcs/)");
    return text.split(bucketPath).join(m_settings.mount + u'/');
}

QProcessEnvironment LocalRun::environment() const
{
    // The cloud has none of the user's variables, so a script that relies on one should fail here too.
    QProcessEnvironment variables = minimalEnvironment(
        {"HOME", "USER", "LD_LIBRARY_PATH", "PYENV_ROOT", "PYENV_VERSION", "USERPROFILE", "APPDATA", "LOCALAPPDATA"});
    variables.insert("PYTHONUTF8", "1");
    variables.insert("LANG", "C.UTF-8");
    const QString output =
        pathOf(m_settings.outputFolder) + (m_settings.trial.isEmpty() ? QString() : u'/' + m_settings.trial);
    for (const auto& [name, folder] : {std::pair("AIP_MODEL_DIR", "/model/"),
                                       {"AIP_CHECKPOINT_DIR", "/checkpoints/"},
                                       {"AIP_TENSORBOARD_LOG_DIR", "/logs/"}}) {
        QDir().mkpath(output + folder);
        variables.insert(name, output + folder);
    }
    for (const NamedValue& variable : m_code.env)
        variables.insert(variable.name, withLocalPaths(withVariablesExpanded(variable.value, variables)));

    for (const NamedValue& secret : m_settings.secrets)
        variables.insert(secret.name, secret.value);
    variables.insert("TRAINWRIGHT_DEMO_SERVER", m_settings.demoServer);
    variables.insert("CLOUD_ML_JOB_ID", m_settings.runId);
    variables.insert("CLOUD_ML_HP_METRIC_FILE", m_scratch.filePath(metricFileName));
    if (!m_settings.trial.isEmpty())
        variables.insert("CLOUD_ML_TRIAL_ID", m_settings.trial);
    variables.insert("TRAINWRIGHT_LOCAL", m_settings.isDemo ? "demo" : "test");
    variables.insert("TRAINWRIGHT_MOUNT", m_settings.mount);
    variables.insert("TRAINWRIGHT_RUN", m_scratch.path());
    if (!m_settings.reportFolder.isEmpty())
        variables.insert("TRAINWRIGHT_REPORT", m_settings.reportFolder);
    variables.insert("TMPDIR", m_scratch.path());
    variables.insert("PYTHONDONTWRITEBYTECODE", "1");
    variables.insert("PYTHONUNBUFFERED", "1");
    // Google's libraries find neither a sign-in nor a metadata server.
    variables.insert("CLOUDSDK_CONFIG", m_scratch.filePath("gcloud"));
    variables.insert("NO_GCE_CHECK", "true");
    variables.insert("AWS_EC2_METADATA_DISABLED", "true");
    for (const char* name : {"GCE_METADATA_HOST", "GCE_METADATA_ROOT", "GCE_METADATA_IP"})
        variables.insert(name, deadAddress);
    if (m_settings.isDemo) {
        // The user's own packages stay in reach. On Windows they are under APPDATA.
        if (!isWindows)
            variables.insert("PYTHONUSERBASE", qEnvironmentVariable("PYTHONUSERBASE", QDir::homePath() + "/.local"));
        setHomeFolder(variables, m_scratch.path());
        for (const char* name : {"http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"})
            variables.insert(name, "http://" + deadAddress);
    }
    return variables;
}

Result<QStringList> LocalRun::packageArguments() const
{
    QDir(m_scratch.path()).mkdir("site");
    const QString runner = m_scratch.filePath("run_package.py");
    if (!QFile::copy(":/launcher/run_package.py", runner)
        || !QFile::copy(":/launcher/trainwright_launcher/local.py", m_scratch.filePath("site/sitecustomize.py")))
        return failure(tw::tr("The temporary folder can’t be written to."));
    QStringList words{runner, m_scratch.filePath("site")};
    for (const QString& package : m_code.packages)
        words.append(pathOf(package));
    return words << "--" << m_code.module;
}

Result<void> LocalRun::start()
{
    const QString work = m_scratch.filePath("work");
    if (!m_scratch.isValid() || !QDir().mkpath(work))
        return failure(tw::tr("A temporary folder can’t be made: %1.").arg(m_scratch.errorString()));
    Result<QStringList> words = m_code.command.mid(2);
    if (m_code.kind == CodeKind::Python)
        words = packageArguments();
    else
        words->prepend(pathOf(archivesOf(m_code).value(0)));
    if (!words)
        return tl::make_unexpected(words.error());
    const QProcessEnvironment variables = environment();
    for (const QString& argument : std::as_const(m_code.args))
        words->append(withLocalPaths(withVariablesExpanded(argument, variables)));

    m_process.setProcessEnvironment(variables);
    m_process.setWorkingDirectory(work);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardInputFile(QProcess::nullDevice());
    if (!m_process.launch(m_settings.python, *words))
        return failure(tw::tr("%1 can’t be started. Choose another Python.").arg(excerpt(m_settings.python)));
    return {};
}

QStringList LocalRun::readLines(int milliseconds)
{
    if (m_process.bytesAvailable() == 0)
        m_process.waitForReadyRead(milliseconds);
    m_unfinishedLine += m_process.readAll();
    if (!m_unfinishedLine.isEmpty() && (exitStatus() || m_unfinishedLine.size() > longestLineBytes)
        && !m_unfinishedLine.endsWith('\n'))
        m_unfinishedLine += '\n';
    QList<QByteArray> parts = m_unfinishedLine.split('\n');
    m_unfinishedLine = parts.takeLast();
    QStringList lines;
    for (const QByteArray& part : std::as_const(parts)) {
        // A progress bar redraws its line after a carriage return. Only its last state is kept.
        const QString line = QString::fromUtf8(part).section(u'\r', -1, -1, QString::SectionSkipEmpty);
        lines.append(line.left(longestLineBytes).replace(m_settings.mount + u'/', "/gcs/"));
    }
    return lines;
}

QMap<QString, QList<double>> LocalRun::reportedMetrics() const
{
    QMap<QString, QList<double>> metrics;
    for (const QByteArray& line : readFile(m_scratch.filePath(metricFileName)).value_or(QByteArray()).split('\n')) {
        const QJsonObject report = QJsonDocument::fromJson(line).object();
        for (const QString& key : report.keys()) {
            bool isNumber = false;
            const double value = report[key].toVariant().toDouble(&isNumber);
            if (isNumber && std::isfinite(value) && !matchesWhole("timestamp|trial|global_step|checkpoint_path", key))
                metrics[key].append(value);
        }
    }
    return metrics;
}

std::optional<int> LocalRun::exitStatus() const
{
    if (m_process.state() != QProcess::NotRunning)
        return std::nullopt;
    // After a crash, Qt gives the signal's number as the code.
    return m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : 128 + m_process.exitCode();
}

void LocalRun::stop()
{
    if (m_process.state() != QProcess::NotRunning) {
        m_process.terminateAll();
        // The launcher takes this file for the signal that Windows lacks.
        if (QFile request(m_scratch.filePath("stop")); isWindows && request.open(QIODevice::WriteOnly))
            request.close();
        m_process.waitForFinished(millisecondsToStop);
    }
    m_process.killAll();
    killLeftovers();
}

/// A process that left its group, as a daemon does, still has this run's variable.
void LocalRun::killLeftovers() const
{
#ifdef Q_OS_LINUX
    const QByteArray mark = "TRAINWRIGHT_RUN=" + m_scratch.path().toUtf8() + '\0';
    for (const QString& process : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::Unsorted)) {
        QFile variables("/proc/" + process + "/environ");
        if (m_scratch.isValid() && variables.open(QIODevice::ReadOnly) && variables.readAll().contains(mark))
            kill(process.toInt(), SIGKILL);
    }
#endif
}

} // namespace tw
