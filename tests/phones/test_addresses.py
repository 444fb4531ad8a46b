import ifaddr
import pytest

from gm_console.phones.addresses import home_addresses


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"lo": "127.0.0.1", "eth0": "169.254.3.4"}, ["127.0.0.1"]),
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, ["10.0.0.7", "172.17.0.1"]),
        ({"eth0": "10.0.0.7", "en0": "192.168.1.5"}, ["192.168.1.5", "10.0.0.7"]),
        ({"VirtualBox": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, ["10.0.0.7", "192.168.56.1"]),
        *(
            ({name: "192.168.9.1", "en0": "10.0.0.7"}, ["10.0.0.7", "192.168.9.1"])
            for name in (
                "utun4",
                "bridge100",
                "WireGuard Tunnel",
                "Hyper-V Virtual Ethernet Adapter",
                "TAP-Windows Adapter V9",
            )
        ),
        ({"eth0": "8.1.2.3", "wlan0": ("fe80::1", 0, 0)}, ["127.0.0.1"]),
    ],
)
def test_the_home_network_comes_first_and_a_public_one_never(monkeypatch, interfaces, expected):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert home_addresses() == expected
    assert home_addresses(chosen=expected[-1])[0] == expected[-1]
    assert home_addresses(chosen="192.168.77.7") == expected
