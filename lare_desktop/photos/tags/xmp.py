"""Parses XMP into plain values: text, lists of values, and structures of them by name."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lare_desktop.photos.tags.text import decoded

Properties = dict[str, Any]

# A writer may choose any prefix, so names are given the usual one of their namespace.
_PREFIXES = {
    "www.w3.org/1999/02/22-rdf-syntax-ns": "rdf",
    "purl.org/dc/elements/1.1": "dc",
    "ns.adobe.com/xap/1.0": "xmp",
    "ns.adobe.com/exif/1.0": "exif",
    "ns.adobe.com/tiff/1.0": "tiff",
    "ns.adobe.com/photoshop/1.0": "photoshop",
    "ns.adobe.com/lightroom/1.0": "lr",
    "ns.adobe.com/xmp/sType/Area": "stArea",
    "ns.adobe.com/xap/1.0/sType/Dimensions": "stDim",
    "iptc.org/std/Iptc4xmpCore/1.0/xmlns": "Iptc4xmpCore",
    "iptc.org/std/Iptc4xmpExt/2008-02-29": "Iptc4xmpExt",
    "www.metadataworkinggroup.com/schemas/regions": "mwg-rs",
    "www.metadataworkinggroup.com/schemas/keywords": "mwg-kw",
    "www.digikam.org/ns/1.0": "digiKam",
    "ns.microsoft.com/photo/1.0": "MicrosoftPhoto",
    "ns.microsoft.com/photo/1.2": "MP",
    "ns.microsoft.com/photo/1.2/t/RegionInfo": "MPRI",
    "ns.microsoft.com/photo/1.2/t/Region": "MPReg",
}
_LISTS = ("rdf:Bag", "rdf:Seq", "rdf:Alt")
_DEEPEST = 40  # a tree of keywords takes three levels for each of its own


def parse(packet: bytes) -> tuple[Properties, str | None]:
    """The properties, and what is wrong with the packet if only a part of it could be read."""
    prefixes = {"xap": "xmp"}
    tree = TreeBuilder()
    root = tree.start("", {})

    def usual(name: str) -> str:
        prefix, _, local = name.rpartition(":")
        return f"{prefixes.get(prefix, prefix)}:{local}"

    def start(name: str, attributes: dict[str, str]) -> None:
        for key in [key for key in attributes if key.startswith("xmlns")]:
            prefix, address = key[6:], attributes.pop(key).partition("://")[2].rstrip("/#")
            prefixes[prefix] = _PREFIXES.get(address, prefix)
        tree.start(usual(name), {usual(key): value for key, value in attributes.items()})

    def refuse(*_: object) -> None:
        raise expat.ExpatError("it declares a document type")  # whose entities could be anything

    parser = expat.ParserCreate()  # without namespaces, or an undeclared prefix would end it
    parser.StartElementHandler, parser.EndElementHandler = start, tree.end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = tree.data, refuse
    fault = None
    try:
        parser.Parse(decoded(packet).strip("\0\ufeff \t\r\n"), True)
    except (expat.ExpatError, UnicodeError) as error:
        fault = str(error)
    holders = list(root.iter("rdf:RDF"))
    if not (fault or holders):
        fault = "it holds no XMP"
    descriptions = (each for holder in holders or [root] for each in holder)
    return {name: it for each in descriptions for name, it in _fields(each, 0).items()}, fault


def items(value: object) -> list[Any]:
    """Writers give a list of one as a plain value, too."""
    return value if isinstance(value, list) else [value] if value else []


def field(value: object, *names: str) -> Any:
    """Goes down through structures, and of a list takes the first. None if it is not there."""
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value[0] if isinstance(value, list) and value else value


def _fields(element: Element, depth: int) -> Properties:
    simple = {name: it for name, it in element.items() if not name.startswith(("rdf:", "xml:"))}
    return simple | {child.tag: _value(child, depth + 1) for child in element if depth < _DEEPEST}


def _value(element: Element, depth: int) -> Any:
    inner = element[0] if len(element) else element
    if inner.tag in _LISTS and depth < _DEEPEST:
        default_first = sorted(inner, key=lambda item: item.get("xml:lang") != "x-default")
        return [_value(item, depth + 2) for item in default_first]
    fields = _fields(inner if inner.tag == "rdf:Description" else element, depth)
    return fields.get("rdf:value") or fields or element.text
