#include "tests/support/Process.h"

#include "models/base/Platform.h"

#include <QDir>
#include <QDirIterator>
#include <QEventLoop>
#include <QStandardPaths>
#include <QTest>
#include <QTimer>

namespace tw::test {
namespace {

/// A bare environment would drop the suppressions.
QProcessEnvironment withSanitizerOptions(QProcessEnvironment environment)
{
    for (const char* name : {"LSAN_OPTIONS", "TSAN_OPTIONS"}) {
        if (qEnvironmentVariableIsSet(name))
            environment.insert(name, qEnvironmentVariable(name));
    }
    return environment;
}

} // namespace

Finished run(const Launch& launch)
{
    QProcess process;
    QEventLoop loop;
    process.setWorkingDirectory(launch.folder);
    process.setProcessEnvironment(withSanitizerOptions(launch.environment));
    QObject::connect(&process, &QProcess::finished, &loop, &QEventLoop::quit);
    QTimer::singleShot(std::chrono::minutes(2), &process, &QProcess::kill);
    process.start(launch.program, launch.arguments);
    if (!process.waitForStarted())
        return {.errors = launch.program + ": " + process.errorString()};
    process.write(launch.input);
    process.closeWriteChannel();
    loop.exec();
    const QByteArray errors = process.readAllStandardError();
    // A sanitizer exits with 1, which a test could take for a refused job.
    if (errors.contains("Sanitizer: "))
        QTest::qFail(errors.constData(), __FILE__, __LINE__);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(errors)};
}

QString writeFile(const QString& path, const QString& text)
{
    QFileInfo(path).dir().mkpath(".");
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0)
        qFatal("%s: %s", qPrintable(path), qPrintable(file.errorString()));
    return path;
}

QString fileText(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QStringList productSources()
{
    QStringList paths;
    for (const char* folder : {SOURCE_DIR "/app", SOURCE_DIR "/models", SOURCE_DIR "/ui"}) {
        for (QDirIterator files(folder, {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            paths.append(files.next());
    }
    // The demo cloud stands in for the vendors, so the product's own rules don't hold for it.
    paths.removeIf([](const QString& path) { return path.startsWith(SOURCE_DIR "/app/demo/"); });
    return paths;
}

QString systemPython()
{
    return isWindows ? QStandardPaths::findExecutable("python") : "/usr/bin/python3";
}

} // namespace tw::test
