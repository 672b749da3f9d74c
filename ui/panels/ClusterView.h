#pragma once

#include "models/planning/Cluster.h"

#include <QWidget>

class QPainter;

namespace tw {

/// How a role's machines are drawn in the space that there is.
struct TileGrid {
    int pitch = 0;
    int columns = 1;
    qint64 tiles = 0;
    qint64 machinesPerTile = 1;

    int rows() const { return int((tiles + columns - 1) / columns); }
};

/// Large tiles while they fit, then smaller ones, then one tile for 10 or 100 machines: never too small to count.
TileGrid tileGridFor(qint64 machines, int width, int largestPitch);

/// Draws each role as a row of machines.
class ClusterView : public QWidget {
    Q_OBJECT

public:
    ClusterView();
    void showCluster(const QList<Pool>& cluster, const Catalog& catalog);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {200, heightForWidth(width())}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Row {
        Role role;
        QString label;
        qint64 machines;
        QString accelerator;
        qint64 acceleratorsEach;
        bool operator==(const Row&) const = default;
    };

    int largestPitch() const;
    TileGrid gridFor(const Row& row, int width) const;
    int heightOf(const TileGrid& grid) const;
    void paintTiles(QPainter& painter, const Row& row, const TileGrid& grid, QPoint origin) const;

    QList<Row> m_rows;
    int m_labelWidth = 0;
};

} // namespace tw
