// Fills a table and queries it, through the C++ wrappers.
#include <gpushim/sqlite3.hpp>

#include <cstdio>

int main() {
  namespace sql = gpushim::sqlite3;
  sqlite3* database = nullptr;
  if (const int status = sql::sqlite3_open(":memory:", &database); status != SQLITE_OK) {
    std::printf("no SQLite: %d\n", status);
    return 0;
  }
  char* script = sql::sqlite3_mprintf(
      "create table t(name, size); insert into t values(%Q, %f), (%Q, %d)", "it's", 1.5, "b", 2);
  sql::sqlite3_exec(database, script, nullptr, nullptr, nullptr);
  sql::sqlite3_free(script);
  sqlite3_stmt* query = nullptr;
  sql::sqlite3_prepare_v2(database, "select max(name), sum(size) * ? from t", -1, &query, nullptr);
  sql::sqlite3_bind_double(query, 1, 2.0);
  if (sql::sqlite3_step(query) == SQLITE_ROW) {
    std::printf("%s %g\n", reinterpret_cast<const char*>(sql::sqlite3_column_text(query, 0)),
                sql::sqlite3_column_double(query, 1));
  }
  sql::sqlite3_finalize(query);
  return sql::sqlite3_close(database);
}
