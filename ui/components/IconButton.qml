Button {
    iconOnly: true
    flat: true
}
