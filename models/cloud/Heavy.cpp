#include "models/cloud/Heavy.h"

#include "models/job/Text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLibrary>

namespace tw {

Result<QFunctionPointer> heavyFunction(const char* name)
{
    // The command line has no application object to ask.
    const QString programs = QCoreApplication::instance() ? QCoreApplication::applicationDirPath()
                                                          : QFileInfo("/proc/self/exe").canonicalPath();
    QLibrary library(programs + "/../lib/trainwright/trainwright-heavy");
    if (const QFunctionPointer function = library.resolve(name))
        return function;
    return failure(tr("A part of Trainwright is not installed: %1").arg(library.errorString()));
}

} // namespace tw
