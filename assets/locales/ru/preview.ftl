# Russian: a model-written translation.

preview-file = Показать файл
preview-empty = Этот файл пуст.
preview-too-large = Файл слишком велик для показа: предел — { $mebibytes } МиБ. Его всё равно можно скачать.
preview-damaged = Браузер не может прочитать это изображение. Проверьте заголовок и то, что программа закрыла файл.
preview-not-netpbm = Файл начинается не так, как изображение PBM, PGM или PPM: от P1 до P6, ширина и высота, затем наибольшее значение.
preview-out-of-range = В строке { $row } есть значение { $value }, а заголовок допускает только от 0 до { $most }.
preview-cut-short = Заголовок обещает { $width } × { $height } пикселей, а в файле их только { $found }.
preview-curves = График
preview-heat-map = Тепловая карта
preview-cells = Таблица
preview-size = Строк: { $rows }, столбцов: { $columns }
preview-range = Тёмный цвет — { $least }, светлый — { $most }.
preview-first-cells = Показаны только первые строки и столбцы.
