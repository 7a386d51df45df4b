"""The addresses at which other devices can reach this server."""

from ipaddress import ip_address

import ifaddr

ALL_INTERFACES = {"0.0.0.0", "::"}  # noqa: S104


def reachable_hosts(listening_on: str) -> list[str]:
    """Host names for URLs, the most widely reachable first."""
    if listening_on not in ALL_INTERFACES:
        return [f"[{listening_on}]" if ":" in listening_on else listening_on]
    addresses = [
        ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    # Home routers hand out 192.168.x.x; other private ranges are more often containers or VPNs.
    addresses.sort(
        key=lambda address: (address.is_loopback, not str(address).startswith("192.168."))
    )
    return [str(address) for address in addresses if not address.is_link_local]
