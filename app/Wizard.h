#pragma once

#include <QStringList>

class QApplication;

namespace tw {

/// Opens the window for the application's arguments, and runs it to its end.
int runWizard(const QApplication& application);

} // namespace tw
