import socket

from referee.web.phones.addresses import likeliest_first, local_addresses


def test_the_home_network_comes_before_vpns_and_virtual_machines():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Network", "192.168.56.1"),
        ("Ethernet", "169.254.3.3"),
        ("eth1", "10.0.0.4"),
        ("Wi-Fi", "192.168.1.20"),
    ]
    assert likeliest_first(interfaces) == ["192.168.1.20", "10.0.0.4", "192.168.56.1", "172.17.0.1"]


def test_addresses_are_found_without_the_network(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        monkeypatch.delattr(socket, name)
    assert "127.0.0.1" not in local_addresses()
