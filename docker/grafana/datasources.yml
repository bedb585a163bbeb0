apiVersion: 1

datasources:
  - name: QuestDB
    uid: questdb
    type: questdb-questdb-datasource
    # QuestDB's default account.
    jsonData: {server: questdb, port: 8812, username: admin, tlsMode: disable}
    secureJsonData: {password: quest}
  - name: Prometheus
    uid: prometheus
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    jsonData: {timeInterval: 5s}
