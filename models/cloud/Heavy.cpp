#include "models/cloud/Heavy.h"

#include "models/job/Text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLibrary>
#include <QMutex>

namespace tw {

Result<QFunctionPointer> heavyFunction(const char* name)
{
    // Qt needs an application object and its true arguments for this, and the command line has neither.
    const QFileInfo self("/proc/self/exe");
    const QString programs = self.exists() ? self.canonicalPath() : QCoreApplication::applicationDirPath();
    // Qt counts a library twice if two threads load it at once.
    static QMutex loading;
    const QMutexLocker lock(&loading);
    QLibrary library(programs + "/../lib/trainwright/trainwright-heavy");
    if (const QFunctionPointer function = library.resolve(name))
        return function;
    return failure(tr("A part of Trainwright is not installed: %1").arg(library.errorString()));
}

} // namespace tw
