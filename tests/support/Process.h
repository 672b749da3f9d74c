#pragma once

#include <QProcessEnvironment>

namespace tw::test {

struct Finished {
    int status = -1;
    QString output;
    QString errors;
};

struct Launch {
    QString program;
    QStringList arguments;
    QString folder;
    QByteArray input;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

/// Keeps the event loop running meanwhile, so that a server in this process can answer.
Finished run(const Launch& launch);

/// Creates the folders on the way, and returns `path`.
QString writeFile(const QString& path, const QString& text);
QString fileText(const QString& path);

/// The paths of the C++ files in `app`, `models` and `ui`.
QStringList productSources();

/// The system's own Python, which has the packages that the tests need.
QString systemPython();

} // namespace tw::test
