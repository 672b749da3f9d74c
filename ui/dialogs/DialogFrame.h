#pragma once

#include <QString>

class QWidget;

namespace tw {

/// Names a window, has it deleted when closed, sizes it in characters and lines within its screen, and has F1 open its
/// page of the manual.
void setUpDialog(QWidget* window, const QString& objectName, const QString& title, int characters, int lines);

} // namespace tw
