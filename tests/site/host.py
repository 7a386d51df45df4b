"""A folder that imitates a Debian machine, in which the steps of docs/hosting.md are run."""

import configparser
import getpass
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import trustme

from tests.server import ROOT, free_port, plain_environment

STAND_INS = """
sudo() { "$@"; }
apt-get() { :; }
useradd() { :; }
nginx() { command nginx -e stderr -c "$MACHINE/etc/nginx/nginx.conf" "$@"; }
systemctl() { [ "$*" != "reload nginx" ] || nginx -s reload; }
# Its arguments are: certonly --webroot -w FOLDER -d NAME
certbot() {
  mkdir -p "$4/.well-known/acme-challenge" "$MACHINE/etc/letsencrypt/live/$6"
  echo proof >"$4/.well-known/acme-challenge/token"
  [ "$(curl -sS --noproxy '*' -4 --retry 5 --retry-connrefused \\
    "http://$6:$HTTP_PORT/.well-known/acme-challenge/token")" = proof ]
  cp "$MACHINE"/issued/*.pem "$MACHINE/etc/letsencrypt/live/$6"
}
"""
FOLDERS = "etc/nginx/conf.d etc/systemd/system usr/local/bin var/log/nginx run issued"


def steps(heading):
    """The shell commands directly under a heading of docs/hosting.md."""
    manual = (ROOT / "docs/hosting.md").read_text()
    section = re.split(r"\n#+ ", manual.partition(f"# {heading}\n")[2])[0]
    return "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))


class Host:
    """The imitated machine. Only its paths, ports, user and host name differ from a real one."""

    def __init__(self, folder):
        self.folder, self.checkout = folder, folder / "checkout"
        self.http_port, self.https_port, self.port = free_port(), free_port(), free_port()
        self.url = f"https://localhost:{self.https_port}"
        for name in FOLDERS.split():
            (folder / name).mkdir(parents=True)
        self._copy_the_checkout()
        self._copy_debians_nginx()
        authority = trustme.CA()
        issued = authority.issue_cert("localhost")
        issued.cert_chain_pems[0].write_to_path(folder / "issued/fullchain.pem")
        issued.private_key_pem.write_to_path(folder / "issued/privkey.pem")
        self.trust = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())

    def _moved(self, text):
        text = re.sub(r"(?<![^\s=])/(etc|opt|var|run|usr/local)/", rf"{self.folder}/\1/", text)
        for shipped, here in {
            "host=matador.example.org": "host=localhost",
            "python3 ": f"{sys.executable} ",
            "runuser -u matador --": "runuser -u root --" if os.geteuid() == 0 else "",
            "User=matador": f"User={getpass.getuser()}",
            "listen 443": f"listen 127.0.0.1:{self.https_port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
            "listen [::]": "# ",
            "127.0.0.1:8000": f"127.0.0.1:{self.port}",
            "--port 8000": f"--port {self.port}",
        }.items():
            text = text.replace(shipped, here)
        return text

    def _copy_the_checkout(self):
        """Copy the files that git tracks or would add, as a fresh clone would have them."""
        listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).splitlines():
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)
        for path in (self.checkout / "deploy").iterdir():
            path.write_text(self._moved(path.read_text()))

    def _copy_debians_nginx(self):
        """Write the parts of Debian's nginx.conf that affect ours, as on a one-core machine."""
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path /run/{kind};\n" for kind in kinds)
        debians = (
            f"user {getpass.getuser()};\nworker_processes 1;\npid /run/nginx.pid;\n"
            "error_log /var/log/nginx/error.log;\nevents {\n\tworker_connections 768;\n}\n"
            f"http {{\naccess_log off;\n{paths}include /etc/nginx/conf.d/*.conf;\n}}\n"
        )
        (self.folder / "etc/nginx/nginx.conf").write_text(self._moved(debians))

    def run(self, commands, **variables):
        path = f"{self.folder}/usr/local/bin:{os.environ['PATH']}:/usr/sbin"
        variables |= {"MACHINE": self.folder}
        variables |= {"PATH": path, "HTTP_PORT": self.http_port, "PIP_NO_COMPILE": "off"}
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", STAND_INS + self._moved(commands)],
            cwd=self.checkout,
            env=plain_environment(**variables),
            capture_output=True,
            text=True,
            check=False,
            timeout=600,
        )
        assert result.returncode == 0, result.stdout[-2000:] + result.stderr
        return result.stdout + result.stderr

    def service(self):
        """The command and the variables that systemd would take from the installed unit."""
        unit = configparser.ConfigParser(interpolation=None)
        unit.read(self.folder / "etc/systemd/system/matador.service")
        service = unit["Service"]
        pairs = shlex.split(
            f"{service['Environment']} {Path(service['EnvironmentFile']).read_text()}"
        )
        return shlex.split(service["ExecStart"]), dict(pair.split("=", 1) for pair in pairs)
