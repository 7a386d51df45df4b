from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

IDLE_SECONDS = 5
"""How long a transaction may sit idle. This frees the locks of a process of ours that hangs."""
STATEMENT_SECONDS = 8
ANSWER_SECONDS = 10
"""How long we wait for any answer. A PostgreSQL that hangs cannot enforce its own limits."""


class TimedConnection(psycopg.Connection[Any]):
    """A connection on which no call waits for ever."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> "TimedConnection":
        connection = super().connect(*args, **kwargs)
        connection.execute(
            f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s';"
            f" SET statement_timeout = '{STATEMENT_SECONDS}s'"
        )
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.OperationalError:
            # The answer could still come, and be taken for the answer to the next statement.
            if self.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                self.pgconn.finish()
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    def limit_time(self) -> None:
        """Put time limits on this process's calls. Migrations and other commands have none."""
        self.close()
        self.close_pool()
        self.settings_dict["OPTIONS"]["pool"] |= {
            "connection_class": TimedConnection,
            # Try again each second. By default, the pool's waits would double for five minutes.
            "reconnect_timeout": 1,
            "reconnect_failed": ConnectionPool.check,
        }

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a working connection from the pool. If one has died, replace them all at once.

        With `CONN_HEALTH_CHECKS`, the pool would sleep longer and longer between its dead
        connections, so that a restart of 2 s would keep the site down for 20 s.
        """
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.drain()
                self.pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
