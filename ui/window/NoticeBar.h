#pragma once

#include <QWidget>

class QLabel;

namespace tw {

/// Tells what just happened, below the page, until it is dismissed.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    NoticeBar();
    void showNotice(const QString& heading, const QStringList& lines);

private:
    QLabel* m_heading;
    QLabel* m_text;
};

} // namespace tw
