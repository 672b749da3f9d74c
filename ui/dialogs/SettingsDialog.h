#pragma once

#include <QDialog>

class QSettings;

namespace tw {

class SettingsDialog : public QDialog {
    Q_OBJECT

public:
    SettingsDialog(QSettings& settings, QWidget* parent);
};

} // namespace tw
